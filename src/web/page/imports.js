// Brings in the spreadsheets and the VTT maps that are dropped on the page, or picked.

import { current, go } from "./address.js";
import { Refusal, write } from "./api.js";
import { ask, tell } from "./dialog.js";
import { find, make, toast } from "./dom.js";
import { written } from "./history.js";
import { canPaint, drawn } from "./painter.js";

const LARGEST_FILE = 2 << 20;

const picker = find("input", "picker");

picker.onchange = () => bringInAll(picker.files).finally(() => (picker.value = ""));
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  bringInAll(event.dataTransfer.files);
});

export function pickFile() {
  picker.click();
}

/** @param {FileList | null} files */
async function bringInAll(files) {
  try {
    for (const file of [...(files ?? [])]) await (/vtt$/i.test(file.name) ? bringInMap(file) : bringInSheet(file));
  } catch (error) {
    tell(error);
  }
}

/** @param {File} map */
async function bringInMap(map) {
  if (!canPaint()) refuse("a map needs a battle", "open one, and try again");
  // Nearly all of a map's file is its picture, which is not needed.
  const content = (await bytesOf(map)).replace(/("image"\s*:\s*")[^"]*/, "$1");
  const { rows = [] } = await send(map, content);
  go({ ...drawn(rows), view: "map" });
  toast("Now paint where each side starts. Doors and windows are left open.");
}

/** @param {File} sheet @returns {Promise<void>} */
async function bringInSheet(sheet, command = "") {
  refuseIfLarge(sheet, sheet.size);
  const { file, undo, exists } = await send(sheet, await bytesOf(sheet), command);
  if (exists) {
    const about = make("p", {}, "The folder has a ", make("code", {}, file), " already. Undo brings it back.");
    return ask("Replace the spreadsheet", [about], "Replace", () => bringInSheet(sheet, "replace"));
  }
  written(undo, {});
  toast(`${current().file ? "The scenario now has what is in" : "A new scenario can use"} ${file}.`);
}

/** @param {File} file @param {string} content */
function send(file, content, command = "") {
  refuseIfLarge(file, content.length);
  return write("import", { file: current().file, name: file.name, content, command });
}

/** A character for each byte, so that the server can tell the encoding. @param {File} file */
async function bytesOf(file) {
  const [bytes, step] = [new Uint8Array(await file.arrayBuffer()), 1 << 14];
  const parts = [];
  for (let at = 0; at < bytes.length; at += step) parts.push(String.fromCharCode(...bytes.subarray(at, at + step)));
  return parts.join("");
}

/** @param {File} file @param {number} size */
function refuseIfLarge({ name }, size) {
  if (size > LARGEST_FILE) refuse(`${name} is larger than the limit of 2 MB`, "bring in a smaller part of it");
}

/** @param {string} message @param {string} mend */
function refuse(message, mend) {
  throw new Refusal([{ severe: true, message, mend, source: "" }]);
}
