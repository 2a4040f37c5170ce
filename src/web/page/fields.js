// The choices that several views have.

/** @import { Choice } from "./dom.js" */
/** @import { Form } from "./types.js" */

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

/** Which control to vary, and over what. @param {Form} form @param {Values} given @returns {Field[]} */
export function varied({ cards }, given) {
  const controls = cards.flatMap((card) => card.controls);
  const usual = controls.find((control) => control.ends && control.value)?.path ?? "";
  const range = controls.find(({ path }) => path === (given.path ?? usual))?.range ?? "";
  /** @type {Field["choices"]} */
  const choices = cards.flatMap((card) =>
    card.controls.filter((it) => it.range).map((it) => [card.section, it.path, `${card.owner}: ${it.label}`]),
  );
  return [
    { name: "path", label: "Control", usual, choices, resets: "range" },
    { name: "range", label: "Values", usual: range, hint: "Values are like 2,5,9 or 2..6, or 0..40:5 in steps of 5." },
  ];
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
