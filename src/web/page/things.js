// Adds, copies, renames and removes units, gear and all else in a scenario. Each is a change like any other.

/** @import { Action, Card, Offer, Recipe } from "./types.js" */
/** @import { Choice } from "./dom.js" */
import { current, go, subject } from "./address.js";
import { call } from "./api.js";
import { askName, tell } from "./dialog.js";
import { make, options } from "./dom.js";

/** The path of what was last made, until the panel has shown it. */
let latest = "";
/** Each edit starts from what the one before it left. @type {Promise<unknown>} */
let queue = Promise.resolve();

export function takeLatest() {
  const path = latest;
  latest = "";
  return path;
}

/** @param {Action} command @param {string} path */
export function edit(command, path) {
  perform({ command, path }).catch(tell);
}

/** @param {Offer} offer */
export function accept({ path, label, asks, value }) {
  const add = (name = "") => perform({ command: "add", path, name, content: value ?? "" });
  if (asks) askName(`New ${label.toLowerCase()}`, "", "Add", add);
  else add().catch(tell);
}

/** An ability or equipment, which may start as one of the cookbook's.
 * @param {Offer} offer @param {Recipe[]} all */
export function newItem({ path, label }, all) {
  const recipes = all.filter((recipe) => recipe.path.startsWith(`${path}.`));
  const from = make("select", {}, ...options([["", "Nothing"]]), ...options(recipes.map((it) => [it.path, it.name])));
  const about = make("p", { className: "help" });
  const add = (/** @type {string} */ name) => perform({ command: "add", path, name, content: from.value });
  askName(`New ${label.toLowerCase()}`, "", "Add", add, [make("label", {}, "Start from", from), about]);
  from.onchange = () => {
    const [recipe, name] = [recipes.find((it) => it.path === from.value), from.form?.querySelector("input")];
    about.textContent = recipe?.sentence ?? "";
    if (name && (!name.value || recipes.some((it) => it.name === name.value))) name.value = recipe?.name ?? "";
  };
}

export function newWeapon() {
  const reach = make("select", {}, ...options([["12", "Ranged"], ["0", "Melee"]]));
  /** @type {(made: string) => Choice[]} */
  const armed = (made) => [[`${made}.weapon`, `{ range = ${reach.value}, dice = 1, damage = 1 }`]];
  const add = (/** @type {string} */ name) => perform({ command: "add", path: "equipment", name }, armed);
  askName("New weapon", "", "Add", add, [make("label", {}, "Kind", reach)]);
}

/** @param {Action} command @param {Card} card */
export function act(command, { path, title }) {
  const named = (/** @type {string} */ name) => perform({ command, path, name });
  if (command === "rename") askName(`Rename ${title}`, title, "Rename", named, [], { mayBeEmpty: true });
  else if (command === "copy" && !/\.\d+$/.test(path)) askName(`Copy ${title}`, `${title} 2`, "Copy", named);
  else edit(command, path);
}

/** Makes a unit, and fields one of it. @param {string} squad */
export function recruitNew(squad) {
  const field = (/** @type {string} */ unit) => /** @type {Choice[]} */ ([[`${squad}.${unit}`, "1"]]);
  askName("New unit", "", "Add", (name) => perform({ command: "add", path: "units", name }, field));
}

/** @param {{ command: Action, path: string, name?: string, content?: string }} query
 * @param {(made: string) => Choice[]} [more] Further changes. */
export function perform(query, more = () => []) {
  const done = queue.then(async () => {
    const { file } = current();
    const answer = await call("edit", { ...subject(current()), name: "", content: "", ...query });
    if (file !== current().file) return;
    latest = query.command === "remove" ? "" : answer.about;
    go({ changes: new Map([...answer.set, ...more(answer.about)]), unset: answer.unset });
  });
  queue = done.catch(() => {});
  return done;
}
