// Undo and redo, of changes and of writes to files, and the unsaved changes of other scenarios.
// All of it is kept for as long as the browser's tab is.

/** @import { Address } from "./address.js" */
import { current, fresh, jump, link, read, recordWith, reload } from "./address.js";
import { reasons, write } from "./api.js";
import { fill, find, iconButton, toast } from "./dom.js";

/** @typedef {{ from: string, to: string, stamp?: string }} Step Two links, and what undoes its writes. */

const MOST_STEPS = 100;

/** @type {{ undo: Step[], redo: Step[], unsaved: Record<string, string> }} */
const kept = JSON.parse(sessionStorage.getItem("ifsim") ?? '{ "undo": [], "redo": [], "unsaved": {} }');
const [undo, redo] = [iconButton("undo", "Undo", () => step("undo")), iconButton("redo", "Redo", () => step("redo"))];
let isStepping = false;

fill(find("div", "history"), undo, redo);
showButtons();
window.addEventListener("pagehide", () => sessionStorage.setItem("ifsim", JSON.stringify(kept)));
recordWith((from, to) => {
  if (from.file === to.file && work(from) !== work(to)) record({ from: work(from), to: work(to) });
});
document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && ["text", "search"].includes(event.target.type);
  if (!(event.ctrlKey || event.metaKey) || isTyping || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (key === "z" || key === "y") step(key === "y" || event.shiftKey ? "redo" : "undo");
});

/** @param {Address} address */
export function keepUnsaved(address) {
  kept.unsaved[address.file] = work(address);
}

/** A scenario with the changes that it had when it was left. @param {string} file */
export function resumed(file) {
  return { ...read(kept.unsaved[file] ?? "./"), file };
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

/** @param {"undo" | "redo"} way */
async function step(way) {
  const last = !isStepping && kept[way].pop();
  if (!last) return;
  isStepping = true;
  try {
    const stamp = last.stamp && (await write("undo", { stamp: last.stamp })).undo;
    kept[way === "undo" ? "redo" : "undo"].push({ from: last.to, to: last.from, stamp });
    const { file, changes, unset } = read(last.from);
    (stamp ? arrive : jump)({ ...(file === current().file ? {} : fresh(file)), changes, unset });
    if (stamp) toast(way === "undo" ? "The files are back as they were." : "The files are written again.");
  } catch (error) {
    toast(`That cannot be undone: ${reasons(error)[0]?.message}.`);
  }
  isStepping = false;
  showButtons();
}

function showButtons() {
  [undo.disabled, redo.disabled] = [kept.undo.length === 0, kept.redo.length === 0];
}
