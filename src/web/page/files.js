// Whole files: new scenarios, copies, removing and bringing back, and files that are dropped on the page.

/** @import { Form } from "./api.js" */
import { current, fresh, go } from "./address.js";
import { Refusal, folder, write } from "./api.js";
import { changed } from "./changes.js";
import { ask, askName, tell } from "./dialog.js";
import { actOnChoice, find, make, options, refill, toast } from "./dom.js";
import { written } from "./history.js";
import { drawn } from "./painter.js";

const LARGEST_FILE = 2 << 20;
const STAGE = "Add a scenario as a stage…";

const [menu, picker] = [find("select", "file-menu"), find("input", "picker")];
/** @type {Form | null} */
let form = null;

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  "New scenario…": create,
  "Copy…": copy,
  "Rename…": rename,
  "Use a library…": () => include().catch(tell),
  [STAGE]: () => addStage().catch(tell),
  "Bring in a spreadsheet or a map…": pickFile,
  "Remove…": remove,
};

actOnChoice(menu, (action) => ACTIONS[action]?.());
picker.onchange = () => bringIn(picker.files?.[0]).catch(tell).finally(() => (picker.value = ""));
document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  bringIn(event.dataTransfer.files[0]).catch(tell);
});

/** @param {Form | null} shown */
export function showFileMenu(shown) {
  form = shown;
  const actions = Object.keys(ACTIONS).filter((action) => action !== STAGE || form?.kind === "campaign");
  refill(menu, actions, () => options([["", "File"], ...plain(actions)]));
}

export async function create() {
  const { kinds, libraries } = await folder();
  const kind = make("select", {}, ...options(kinds.map((it) => [it, it.charAt(0).toUpperCase() + it.slice(1)])));
  const others = libraries.filter((file) => file !== "library.toml");
  const usual = others.length < libraries.length ? "library.toml" : "A new library.toml";
  const library = make("select", {}, ...options([["", usual], ...plain(others)]));
  if (others.length === libraries.length) library.value = others.find((file) => /roster|units/i.test(file)) ?? "";
  const perform = async (/** @type {string} */ name) => {
    const { file, undo } = await write("file", { command: "create", name, kind: kind.value, path: library.value });
    written(undo, fresh(file));
  };
  const more = [make("label", {}, "Kind", kind), make("label", {}, "Units and gear from", library)];
  askName("New scenario", "", "Create", perform, more);
}

function copy() {
  const about = make("p", {}, "The copy is a file of its own. Your unsaved changes go with it.");
  const perform = async (/** @type {string} */ name) => {
    const { file, undo } = await write("file", { command: "copy", file: current().file, name });
    written(undo, { file, changes: new Map([...current().changes].filter(([path]) => path !== "name")) });
    toast(`Copied to ${file}.`);
  };
  askName("Copy the scenario", `${form?.name ?? "Scenario"} 2`, "Copy", perform, [about]);
}

function rename() {
  const about = make("p", {}, "Save keeps the new name. The file's own name stays, since others may include it.");
  const perform = async (/** @type {string} */ name) => go({ changes: changed("name", JSON.stringify(name)) });
  askName("Rename the scenario", form?.name ?? "", "Rename", perform, [about]);
}

async function include() {
  const library = make("select", { required: true }, ...options(plain((await folder()).libraries)));
  const about = make("p", {}, "The scenario's file then includes it, with its units, gear and rules.");
  ask("Use a library", [about, make("label", {}, "Library", library)], "Use it", async () => {
    written((await write("file", { command: "include", file: current().file, path: library.value })).undo, {});
  });
}

async function addStage() {
  const others = (await folder()).scenarios.filter(({ kind }) => kind && kind !== "campaign");
  const scenario = make("select", { required: true }, ...options(others.map(({ file, name }) => [file, name])));
  const perform = async (/** @type {string} */ name) => {
    written((await write("file", { command: "stage", file: current().file, path: scenario.value, name })).undo, {});
  };
  const about = make("p", {}, "It is written into the campaign's file at once, and follows its own.");
  askName("Add a scenario as a stage", "", "Add", perform, [make("label", {}, "Scenario", scenario), about]);
}

function remove() {
  const { file } = current();
  const about = make("p", {}, make("code", {}, file), " leaves the list. The first page can bring it back.");
  ask("Remove the scenario", [about], "Remove", async () => {
    written((await write("file", { command: "remove", file })).undo, fresh(""));
  });
}

/** @param {string} kept */
export function restore(kept) {
  write("file", { command: "restore", file: kept }).then(({ file, undo }) => written(undo, fresh(file)), tell);
}

export function pickFile() {
  picker.click();
}

/** @param {File | undefined} dropped */
async function bringIn(dropped) {
  if (!dropped) return;
  const isMap = /vtt$/i.test(dropped.name);
  if (isMap && (form?.kind !== "battle" || !current().file)) refuse("a map needs a battle", "open one, and try again");
  // Nearly all of a map's file is its picture, which is not needed.
  const blob = isMap ? new Blob([(await dropped.text()).replace(/("image"\s*:\s*")[^"]*/, "$1")]) : dropped;
  if (blob.size > LARGEST_FILE) refuse(`${dropped.name} is larger than the limit of 2 MB`, "copy it into the folder");
  const content = Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join("");
  const { file, undo, rows } = await write("import", { file: current().file, name: dropped.name, content });
  if (rows) go({ ...drawn(rows), view: "map" });
  else written(undo, {});
  const added = current().file ? "The scenario now has what is in" : "A new scenario can use";
  toast(rows ? "Now paint where each side starts. Doors and windows are left open." : `${added} ${file}.`);
}

/** @param {string} message @param {string} mend */
function refuse(message, mend) {
  throw new Refusal([{ severe: true, message, mend, source: "" }]);
}

/** @param {string[]} words @returns {[string, string][]} */
function plain(words) {
  return words.map((word) => [word, word]);
}
