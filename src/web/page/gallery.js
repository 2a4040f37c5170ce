// The folder's scenarios: as cards on the first page, and as the menu at the top of every other.

/** @import { Listed, Listing } from "./types.js" */
import { countChanges, current, go, lead, link } from "./address.js";
import { call } from "./api.js";
import { actOnChoice, button, fill, find, groupedOptions, make } from "./dom.js";
import { learnVersions } from "./fields.js";
import { create, restore } from "./files.js";
import { resumed } from "./history.js";
import { pickFile } from "./imports.js";
import { prose } from "./notices.js";

const OTHERS = "Files with errors";

const [gallery, menu] = [find("main", "gallery"), find("select", "scenario")];
let shown = "";

actOnChoice(menu, (file) => go(resumed(file)), () => current().file);

/** Reads the folder again, and redraws only if it has changed. */
export async function showFolder() {
  const folder = await call("folder", {});
  const { file } = current();
  if (file && !folder.scenarios.some((entry) => entry.file === file)) {
    folder.scenarios.push({ file, name: file, kind: null, blurb: "" });
  }
  folder.scenarios.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const others = folder.scenarios.filter((entry) => entry.kind && entry.file !== file).map((entry) => entry.file);
  learnVersions([...others, ...folder.results].map((other) => [other, other]));
  const state = JSON.stringify([folder, folder.scenarios.map((entry) => link(resumed(entry.file)))]);
  if (shown !== state) draw(folder);
  shown = state;
  menu.value = file;
}

/** @param {Listing} folder */
function draw({ name, scenarios, partial, kinds, removed }) {
  const titleOf = (/** @type {string | null} */ kind) =>
    kind && kinds.includes(kind) ? `${kind.charAt(0).toUpperCase()}${kind.slice(1)}s` : OTHERS;
  const groups = [...kinds, null]
    .map(titleOf)
    .map((title) => ({ title, entries: scenarios.filter(({ kind }) => titleOf(kind) === title) }))
    .filter(({ entries }) => entries.length);
  const about = scenarios.length
    ? "Pick a scenario, move a control, and watch the odds. No file changes until you save."
    : "This folder holds no scenario yet. Make one, or drop a spreadsheet of units here first.";
  const starts = [button("New scenario…", create, "primary"), button("Bring in a spreadsheet…", pickFile)];
  const restorable = removed.map((file) => {
    const name = file.replace(/\.\d+\.removed$/, "");
    return button(`Bring back ${name}`, () => restore(file));
  });
  fill(
    gallery,
    make("h1", {}, name),
    make("p", {}, about, partial && " Not all files are listed here: serve a smaller folder for the rest."),
    make("div", { className: "buttons" }, ...starts),
    ...groups.flatMap(({ title, entries }) => [
      make("h2", {}, title),
      make("ul", {}, ...entries.map((entry) => make("li", {}, card(entry)))),
    ]),
    removed.length > 0 && make("h2", {}, "Removed"),
    make("div", { className: "buttons" }, ...restorable),
  );
  const isShared = (/** @type {string} */ name) => scenarios.filter((entry) => entry.name === name).length > 1;
  /** @type {[string, string, string][]} */
  const choices = groups.flatMap(({ title, entries }) =>
    entries.map(({ file, name }) => [title, file, isShared(name) ? `${name} (${file})` : name]),
  );
  fill(menu, ...groupedOptions(choices));
}

/** @param {Listed} entry */
function card({ file, name, blurb }) {
  const address = resumed(file);
  const unsaved = countChanges(address) > 0 && make("i", { className: "badge wary" }, "Unsaved changes");
  const parts = [make("b", {}, name, " ", unsaved), make("span", {}, ...prose(blurb)), make("code", {}, file)];
  return lead(make("a", { className: "box" }, ...parts), address);
}
