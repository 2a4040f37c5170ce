// Undo and redo, of changes and of writes to files, and the unsaved changes of other scenarios.
// The steps last as long as the browser's tab, and unsaved changes until they are saved or taken back.

/** @import { Address } from "./address.js" */
import { countChanges, current, fresh, jump, link, read, recordWith, reload } from "./address.js";
import { call } from "./api.js";
import { fill, find, iconButton, isUnentered, toast } from "./dom.js";
import { reasons } from "./refusal.js";

/** @typedef {{ from: string, to: string, stamp?: string }} Step Two links, and what undoes its writes. */

const MOST_STEPS = 100;

const folder = `ifsim.${await call("id", {}).catch(() => "")}`;
/** @type {{ undo: Step[], redo: Step[] }} */
const kept = JSON.parse(sessionStorage.getItem(folder) ?? '{ "undo": [], "redo": [] }');
const [undo, redo] = [iconButton("undo", "Undo", () => step("undo")), iconButton("redo", "Redo", () => step("redo"))];
let stepping = Promise.resolve();
/** The scenarios whose changes the browser has no room for. @type {Map<string, string>} */
const unkept = new Map();

fill(find("div", "history"), undo, redo);
showButtons();
recover();
window.addEventListener("beforeunload", (event) => unkept.size > 0 && event.preventDefault());
window.addEventListener("pagehide", () => {
  // Each stroke on a large map is a long step, so the oldest may have to go.
  while (!store(sessionStorage, folder, JSON.stringify(kept)) && (kept.undo.shift() ?? kept.redo.shift()));
});
recordWith((from, to) => {
  if (from.file === to.file && work(from) !== work(to)) record({ from: work(from), to: work(to) });
});
document.addEventListener("keydown", (event) => {
  // A box undoes only what has been typed and not entered, or it would no longer show what is played.
  const field = event.target;
  const isTyping = field instanceof HTMLInputElement && (field.type === "search" || isUnentered(field));
  if (!(event.ctrlKey || event.metaKey) || isTyping || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  step(key === "y" || event.shiftKey ? "redo" : "undo");
});

/** @param {Address} address */
export function keepUnsaved(address) {
  const key = `${folder}.${address.file}`;
  unkept.delete(address.file);
  localStorage.removeItem(key);
  if (countChanges(address) && !store(localStorage, key, work(address))) unkept.set(address.file, work(address));
}

/** Says whether there was room. @param {Storage} storage @param {string} key @param {string} text */
function store(storage, key, text) {
  try {
    storage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** A bookmark must not wipe out the changes of a tab that was closed. */
function recover() {
  const left = resumed(current().file);
  if (countChanges(left) === 0 || work(left) === work(current())) return;
  const isBare = countChanges(current()) === 0;
  record(isBare ? { from: work(current()), to: work(left) } : { from: work(left), to: work(current()) });
  if (isBare) jump({ changes: left.changes, unset: left.unset });
  toast(isBare ? "Your unsaved changes are back." : "Undo brings back your other unsaved changes.");
}

/** A scenario with the changes that it had when it was left. @param {string} file */
export function resumed(file) {
  return { ...read(unkept.get(file) ?? localStorage.getItem(`${folder}.${file}`) ?? location.pathname), file };
}

/** Moves on after a write, and makes that a step to undo. @param {string} stamp @param {Partial<Address>} to */
export function written(stamp, to) {
  record({ from: work(current()), to: work({ ...current(), ...to }), stamp });
  arrive(to);
}

/** @param {Partial<Address>} to */
function arrive(to) {
  document.dispatchEvent(new Event("written"));
  jump(to);
  reload();
}

/** The link to a scenario and its changes alone. @param {Address} address */
function work({ file, changes, unset }) {
  return link({ ...fresh(file), changes, unset });
}

/** @param {Step} step */
function record(step) {
  [kept.undo, kept.redo] = [[...kept.undo, step].slice(-MOST_STEPS), []];
  showButtons();
}

/** A step that writes files takes a while, and a press meanwhile waits its turn. @param {"undo" | "redo"} way */
function step(way) {
  stepping = stepping.then(() => take(way));
}

/** @param {"undo" | "redo"} way */
async function take(way) {
  const last = kept[way].pop();
  if (!last) return;
  try {
    const stamp = last.stamp && (await call("undo", { stamp: last.stamp }));
    kept[way === "undo" ? "redo" : "undo"].push({ from: last.to, to: last.from, stamp });
    const { file, changes, unset } = read(last.from);
    (stamp ? arrive : jump)({ ...(file === current().file ? {} : fresh(file)), changes, unset });
    if (stamp) toast(way === "undo" ? "The files are back as they were." : "The files are written again.");
  } catch (error) {
    toast(`That cannot be undone: ${reasons(error)[0]?.message}.`);
  }
  showButtons();
}

function showButtons() {
  [undo.disabled, redo.disabled] = [kept.undo.length === 0, kept.redo.length === 0];
}
