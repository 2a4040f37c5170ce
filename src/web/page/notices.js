// Errors and warnings, each with its line and the way to mend it.

/** @import { Form, Notice } from "./api.js" */
import { make } from "./dom.js";

/** The server words its messages for a terminal. @type {[RegExp, string][]} */
const PAGE_WORDS = [
  [/write a figure and its value, like .*/, "write a value, like 50% or 4, or a range from less to more: 40%..60%"],
  [/give one, like --goal .*/, "choose a figure under “Goal for”"],
  [/give \[\w+\] at least one: .*/, "choose “Add a unit…” on its card, under Scenario"],
  [/add an? \[\[(target|infiltrator)s\]\] entry/, "use “New $1” for one"],
  [/add \[\[stages\]\].*/, "use “New stage”, or add a scenario as a stage from the File menu"],
  [/three lines to a scenario: .*/, "one with “New expectation”, under Scenario"],
  [/\[\[expect\]\]/g, "expectation"],
  [/describe more under \[units\]/, "make more, under Units"],
  [/write `(\w)` on some of its open squares/, "paint zone `$1` on some open squares, in the Map tab"],
  [/draw one in `map.grid`/, "paint one in the Map tab"],
  [/add --respend all.*/, "choose “Points: Respent at best”"],
  [/--meta/g, "“A rival who chooses too”"],
  [/--respend( all| \S*[^\s.,;])?/g, "“Points: Respent at best”"],
  [/(, or|,? and)? with --set: .*/, ""],
  [/--(set|vary|change|unset) /g, ""],
  [/--trials/g, "“Trials”"],
  [/--seed/g, "“Seed”"],
  [/--goal/g, "“Should be”"],
  [/--vary/g, "“Values”"],
  [/--figure/g, "“Figure”"],
  [/--units/g, "“Only these”"],
  [/--size/g, "“Units on each side”"],
  [/--anchor/g, "“Its cost”"],
  [/--top/g, "the number to list"],
  [/--pools/g, "“Dice”"],
  [/--against/g, "“Against”"],
  [/--dr/g, "“DR”"],
  [/--need/g, "“Successes needed”"],
  [/--points/g, "“Points”"],
];

/** @type {Map<string, string>} */
let labels = new Map();

/** Learns what the page calls each path. @param {Form | null} form */
export function learnLabels(form) {
  labels = new Map();
  for (const { path, owner, controls } of form?.cards ?? []) {
    labels.set(path, owner);
    controls.forEach((control) => labels.set(control.path, `${owner}: ${control.label}`));
  }
}

/** @param {string} path */
export function labelOf(path) {
  if (path === "map.grid" || path === "map") return "The map";
  const [, parent = "", last = ""] = /^(?:(.*)\.)?(.*)$/.exec(path) ?? [];
  const own = last.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());
  const above = labels.get(parent) ?? labels.get(parent.replace(/\.[^.]*$/, ""));
  return labels.get(path) ?? (above ? `${above}: ${own}` : own);
}

/** A fault in a file shows its line, and one in a change names its control. @param {Notice} notice */
export function notice({ severe, message, mend, source, path }) {
  const place = /^\s*--> (--\w+|.*$)/.exec(source)?.[1];
  const where = path ? labelOf(path) : place && inPageWords(place);
  return make(
    "div",
    { className: `notice ${severe ? "severe" : "mild"}` },
    where && make("small", {}, where),
    make("strong", {}, ...prose(sentence(inPageWords(message)))),
    !where && source && make("pre", {}, source),
    mend && make("p", {}, ...prose(sentence(inPageWords(mend)))),
  );
}

/** @param {string} text */
function inPageWords(text) {
  const reworded = PAGE_WORDS.reduce((text, [pattern, words]) => text.replace(pattern, words), text);
  const labelled = (text = "", path = "") => (labels.has(path) ? `“${labels.get(path)}”` : text);
  return reworded.replace(/`?\b(\w+(?:\.\w+)+)\b`?/g, labelled);
}

/** What stands between backticks is code. @param {string} text */
export function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

/** With a capital, unless it starts with a key or a file's name. @param {string} text */
function sentence(text) {
  return text.replace(/^[a-z](?=[a-z']*,? )/, (letter) => letter.toUpperCase());
}
