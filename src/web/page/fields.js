// The choices that several views have.

/** @import { Choice } from "./dom.js" */
/** @import { Control, Form } from "./types.js" */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} usual Its value until another is given.
 * @property {[group: string, value: string, label: string][]} [choices]
 * @property {string} [example] What an empty box shows.
 * @property {string} [hint] How its value is written.
 * @property {boolean} [isMany] Any number of its choices can be ticked.
 * @property {string} [resets] The field whose value no longer fits once this one is changed.
 */

/** @typedef {Record<string, string | undefined>} Values */

/** What stands for no control in particular. */
export const ANY = "any";
const MOST_VARIED = 30;
const LIKELY = "Likely";

/** The folder's scenarios and stored results. @type {Choice[]} */
let versions = [];

/** @param {Choice[]} all */
export function learnVersions(all) {
  versions = all;
}

/** Which control to vary, and over what. Each one after the first has its number in its fields' names.
 * @param {Form} form @param {Values} given @returns {[Field, Field]} */
export function varied({ cards }, given, number = "") {
  const controls = cards.flatMap((card) => card.controls);
  const usual = number ? "" : (controls.find((control) => control.ends && control.value)?.path ?? "");
  const range = controls.find(({ path }) => path === (given[`path${number}`] ?? usual))?.range ?? "";
  /** @type {Field["choices"]} */
  const choices = cards.flatMap(({ section, owner, controls }) =>
    controls.filter((it) => it.range).map((it) => [isLikely(it) ? LIKELY : section, it.path, `${owner}: ${it.label}`]),
  );
  choices.sort(([a], [b]) => Number(b === LIKELY) - Number(a === LIKELY));
  const hint = number ? undefined : "Values are like 2,5,9 or 2..6, or 0..40:5 in steps of 5.";
  return [
    { name: `path${number}`, label: number ? "And" : "Control", usual, choices, resets: `range${number}` },
    { name: `range${number}`, label: number ? `Values ${number}` : "Values", usual: range, hint },
  ];
}

/** What has been changed already, and what is varied most. @param {Control} control */
function isLikely({ path, value, unchanged }) {
  const usual = /\.units\.[^.]+$|\.(distance|cover)$|^check\.|^vars\.|^rules\.dr\.(attack|defense)$/;
  return value !== unchanged || usual.test(path);
}

/** Any one number, or as many controls as are chosen, with a menu for one more.
 * @param {Form} form @param {Values} given @returns {Field[]} */
export function tuned(form, given) {
  const [first, range] = varied(form, given);
  first.choices?.unshift(["", ANY, "Any one number of the scenario"]);
  if (given.path === ANY) return [first];
  const numbers = Array.from({ length: MOST_VARIED - 1 }, (_, at) => String(at + 2));
  return [first, range, ...further(form, given, numbers, "And")];
}

/** As many controls as are chosen, with a menu for one more.
 * @param {Form} form @param {Values} given @param {string[]} numbers @param {string} label That of the first.
 * @returns {Field[]} */
export function further(form, given, [number, ...rest], label) {
  if (!number) return [];
  const [path, range] = varied(form, given, number);
  path.choices?.unshift(["", "", label === "And" ? "No other" : "Nothing"]);
  return [{ ...path, label }, ...(given[path.name] ? [range, ...further(form, given, rest, "And")] : [])];
}

/** The ranges of those fields, a line each. @param {Values} values */
export function ranges(values) {
  const numbers = Object.keys(values).flatMap((name) => /^range(\d*)$/.exec(name)?.[1] ?? []);
  return numbers.map((number) => `${values[`path${number}`]}=${values[`range${number}`]}`).join("\n");
}

/** @param {Form} form */
export const isBattle = ({ kind }) => kind === "battle";

export function earlier() {
  return menu("before", "Compare with", [["", "The saved file"], ...versions]);
}

/** @param {Form} form */
export function faction({ factions }) {
  return factions.length ? [menu("faction", "Faction", [["", "Any"], ...factions])] : [];
}

/** @param {Form} form */
export function figure({ figures, mainFigure }) {
  const main = figures.find(([name]) => name === mainFigure)?.[1] ?? "The main one";
  return menu("figure", "Figure", [["", main], ...figures.filter(([name]) => name !== mainFigure)]);
}

export function scope() {
  return menu("all", "Scenarios", [["", "This one"], ["yes", "All in the folder"]]);
}

/** @param {Form} form @returns {Field} */
export function some({ roster }) {
  return { ...menu("units", "Only these (all, if none is ticked)", roster), usual: "", isMany: true };
}

export function rival() {
  return menu("meta", "Against", [["", "This scenario"], ["yes", "A rival who chooses too"]]);
}

export function respend() {
  return menu("respend", "Builds", [["", "As they are"], ["all", "Respent at best"]]);
}

/** @param {string} name @param {string} label @param {Choice[]} choices @returns {Field} */
export function menu(name, label, choices) {
  return { name, label, usual: choices[0]?.[0] ?? "", choices: choices.map((choice) => ["", ...choice]) };
}

/** A box that is left to the command's default. @param {string} name @param {string} label @param {string} example */
export function box(name, label, example) {
  return { name, label, usual: "", example };
}
