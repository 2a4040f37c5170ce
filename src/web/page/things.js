// Adds, copies, renames and removes units, gear and all else in a scenario. Each is a change like any other.

/** @import { Card, Offer } from "./api.js" */
import { current, go, subject } from "./address.js";
import * as api from "./api.js";
import { changed } from "./changes.js";
import { askName, tell } from "./dialog.js";

/** The path of what was last made, until the panel has shown it. */
let latest = "";
/** Each edit starts from what the one before it left. @type {Promise<unknown>} */
let queue = Promise.resolve();

export function takeLatest() {
  const path = latest;
  latest = "";
  return path;
}

/** @param {string} command @param {string} path */
export function edit(command, path) {
  perform(command, path).catch(tell);
}

/** @param {Offer} offer */
export function accept({ path, label, asks, value }) {
  if (asks) return askName(`New ${label.toLowerCase()}`, "", "Add", (name) => perform("add", path, name));
  if (!value) return edit("add", path);
  latest = path;
  go({ changes: changed(path, value) });
}

/** @param {string} action @param {Card} card */
export function act(action, { path, title }) {
  const named = (/** @type {string} */ name) => perform(action, path, name);
  if (action === "rename") askName(`Rename ${title}`, title, "Rename", named);
  else if (action === "copy" && !/\.\d+$/.test(path)) askName(`Copy ${title}`, `${title} 2`, "Copy", named);
  else edit(action, path);
}

/** Makes a unit, and fields one of it. @param {string} squad */
export function recruitNew(squad) {
  askName("New unit", "", "Add", (name) => perform("add", "units", name, (unit) => [[`${squad}.${unit}`, "1"]]));
}

/** @param {string} command @param {string} path @param {(made: string) => api.Choice[]} [more] Further changes. */
function perform(command, path, name = "", more = () => []) {
  const done = queue.then(async () => {
    const { file } = current();
    const answer = await api.edit({ ...subject(current()), command, path, name });
    if (file !== current().file) return;
    latest = command === "remove" ? "" : answer.path;
    go({ changes: new Map([...answer.set, ...more(answer.path)]), unset: answer.unset });
  });
  queue = done.catch(() => {});
  return done;
}
