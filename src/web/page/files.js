// Whole files: new scenarios, copies, libraries, removing and bringing back.

/** @import { Form } from "./types.js" */
import { current, fresh, go } from "./address.js";
import { call } from "./api.js";
import { changed } from "./changes.js";
import { ask, askName, tell } from "./dialog.js";
import { actOnChoice, find, make, options, plainOptions, refill, toast } from "./dom.js";
import { written } from "./history.js";
import { pickFile } from "./imports.js";

const menu = find("select", "file-menu");
/** @type {Form | null} */
let form = null;

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  "New scenario…": create,
  "Copy…": copy,
  "Rename…": rename,
  "Use a library…": () => include().catch(tell),
  "Stop using a library…": exclude,
  "Bring in a spreadsheet or a map…": pickFile,
  "Remove…": remove,
};

actOnChoice(menu, (action) => ACTIONS[action]?.());
document.addEventListener("column", (event) => {
  const [heading, meaning] = /** @type {CustomEvent<[string, string]>} */ (event).detail;
  if (!meaning) return;
  const { file } = current();
  call("file", { command: "column", file, heading, meaning }).then(({ undo }) => written(undo, {}), tell);
});

/** @param {Form | null} shown */
export function showFileMenu(shown) {
  form = shown;
  const actions = Object.keys(ACTIONS).filter((action) => ACTIONS[action] !== exclude || form?.includes.length);
  refill(menu, actions, () => [...options([["", "File"]]), ...plainOptions(actions)]);
}

export async function create() {
  const { kinds, libraries } = await call("folder", {});
  const kind = make("select", {}, ...options(kinds.map((it) => [it, it.charAt(0).toUpperCase() + it.slice(1)])));
  const others = libraries.filter((file) => file !== "library.toml");
  const usual = others.length < libraries.length ? "library.toml" : "A new library.toml";
  const library = make("select", {}, ...options([["", usual]]), ...plainOptions(others));
  if (others.length === libraries.length) library.value = others.find((file) => /roster|units/i.test(file)) ?? "";
  const perform = async (/** @type {string} */ name) => {
    const { file, undo } = await call("file", { command: "create", name, kind: kind.value, path: library.value });
    written(undo, fresh(file));
  };
  const more = [make("label", {}, "Kind", kind), make("label", {}, "Units and gear from", library)];
  askName("New scenario", "", "Create", perform, more);
}

function copy() {
  const about = make("p", {}, "The copy is a file of its own. Your unsaved changes go with it.");
  const perform = async (/** @type {string} */ name) => {
    const { file, undo } = await call("file", { command: "copy", file: current().file, name });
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
  const library = make("select", { required: true }, ...plainOptions((await call("folder", {})).libraries));
  const about = make("p", {}, "The scenario's file then includes it, with its units, gear and rules.");
  ask("Use a library", [about, make("label", {}, "Library", library)], "Use it", async () => {
    written((await call("file", { command: "include", file: current().file, path: library.value })).undo, {});
  });
}

function exclude() {
  const library = make("select", { required: true }, ...plainOptions(form?.includes ?? []));
  const about = make("p", {}, "The scenario then lacks what is in it. The library's own file stays.");
  ask("Stop using a library", [about, make("label", {}, "Library", library)], "Stop using it", async () => {
    written((await call("file", { command: "exclude", file: current().file, path: library.value })).undo, {});
  });
}

function remove() {
  const { file } = current();
  const about = make("p", {}, make("code", {}, file), " leaves the list. The first page can bring it back.");
  ask("Remove the scenario", [about], "Remove", async () => {
    written((await call("file", { command: "remove", file })).undo, fresh(""));
  });
}

/** @param {string} kept */
export function restore(kept) {
  call("file", { command: "restore", file: kept }).then(({ file, undo }) => written(undo, fresh(file)), tell);
}
