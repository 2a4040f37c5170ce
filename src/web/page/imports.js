// Brings in the spreadsheets and the VTT maps that are dropped on the page, or picked.

import { current, go } from "./address.js";
import { call } from "./api.js";
import { ask, showRefusal, tell } from "./dialog.js";
import { find, make, options, toast } from "./dom.js";
import { written } from "./history.js";
import { labelOf } from "./notices.js";
import { battlefields, drawn } from "./painter.js";
import { Refusal, ownNotice } from "./refusal.js";

const LARGEST_FILE = 2 << 20;

const picker = find("input", "picker");

picker.onchange = () => bringInAll([...(picker.files ?? [])]).finally(() => (picker.value = ""));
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
  bringInAll([...event.dataTransfer.files]);
});

export function pickFile() {
  picker.click();
}

/** @param {File[]} files */
async function bringInAll(files) {
  try {
    for (const file of files) await (/vtt$/i.test(file.name) ? bringInMap(file) : bringInSheet(file));
  } catch (error) {
    const isColumn = error instanceof Refusal && error.notices.some((notice) => notice.heading);
    if (!isColumn) return tell(error);
    ask("Say what these columns are", [], "Try again", async () => void setTimeout(() => bringInAll(files)));
    showRefusal(error);
  }
}

/** @param {File} map */
async function bringInMap(map) {
  if (battlefields().length === 0) refuse("a map needs a battle", "open one, and try again");
  // Nearly all of a map's file is its picture, which is not needed.
  const content = (await bytesOf(map)).replace(/("image"\s*:\s*")[^"]*/, "$1");
  refuseIfLarge(map, content.length);
  const stages = battlefields().map(({ path, stage, rows }) =>
    make("option", { value: path }, stage, rows && ", in place of its map"),
  );
  const prompt = stages.length > 1 && make("option", { value: "" }, "Choose one…");
  const stage = make("select", { required: true }, prompt, ...stages);
  const paces = make("input", { type: "number", min: "1", max: "200", value: "2", required: true });
  const fields = [
    stages.length > 1 && make("label", {}, "Stage", stage),
    make("label", {}, "Paces across one of its cells", paces),
  ];
  await ask(`Bring in ${map.name}`, fields, "Bring in", async () => {
    const rows = await call("map", { name: map.name, content, paces: paces.valueAsNumber });
    go({ ...drawn(rows, stage.value), view: "map" });
    toast("Now paint where each side starts. Doors are left open.");
  });
}

/** @param {File} sheet */
async function bringInSheet(sheet) {
  refuseIfLarge(sheet, sheet.size);
  const content = await bytesOf(sheet);
  const send = (/** @type {boolean | null} */ wins) =>
    call("sheet", { file: current().file, name: sheet.name, content, wins });
  const { file, undo, exists, overrides } = await send(null);
  const finish = (/** @type {string} */ stamp, isWhole = true) => {
    written(stamp, {});
    const lead = current().file ? "The scenario now has what is in" : "A new scenario can use";
    toast(`${lead} ${file}${isWhole ? "" : ", but for the values that you kept"}.`);
  };
  if (undo) return finish(undo);
  const differences = overrides.map(({ file, path, own, sheet }) =>
    make("li", {}, `${labelOf(path)} is ${sheet} in the sheet, and ${own} in `, make("code", {}, file)),
  );
  const choice = make("select", {}, ...options([["take", "Take the sheet's"], ["keep", "Keep the others"]]));
  const contents = [
    exists && make("p", {}, "The folder has a ", make("code", {}, file), " already. Undo brings it back."),
    ...(overrides.length ? [make("ul", {}, ...differences), make("label", {}, "Where they differ", choice)] : []),
  ];
  const action = exists ? "Replace" : "Bring in";
  await ask(`${action} the spreadsheet`, contents, action, async () => {
    finish((await send(choice.value === "take")).undo ?? "", choice.value === "take");
  });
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
  throw new Refusal([ownNotice(message, mend)]);
}
