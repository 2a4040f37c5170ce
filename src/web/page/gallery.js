// The folder's scenarios: as cards on the first page, and as the menu at the top of every other.

/** @import { Folder } from "./api.js" */
import { current, fresh, go, lead } from "./address.js";
import * as api from "./api.js";
import { fill, find, groupedOptions, make } from "./dom.js";
import { prose } from "./notices.js";

const KINDS = new Map([
  ["battle", "Battles"],
  ["infiltration", "Infiltrations"],
  ["check", "Checks"],
  ["campaign", "Campaigns"],
]);
const OTHERS = "Files with errors";

const [gallery, menu] = [find("main", "gallery"), find("select", "scenario")];
let shown = "";

menu.onchange = () => go(fresh(menu.value));

/** Reads the folder again, and redraws only if it has changed. */
export async function showFolder() {
  const folder = await api.folder();
  const { file } = current();
  if (file && !folder.scenarios.some((entry) => entry.file === file)) {
    folder.scenarios.push({ file, name: file, kind: null, blurb: "" });
  }
  folder.scenarios.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  if (shown !== JSON.stringify(folder)) draw(folder);
  shown = JSON.stringify(folder);
  menu.value = file;
}

/** @param {Folder} folder */
function draw({ name, scenarios, partial }) {
  const groups = [...KINDS.values(), OTHERS]
    .map((title) => ({ title, entries: scenarios.filter(({ kind }) => (KINDS.get(kind ?? "") ?? OTHERS) === title) }))
    .filter(({ entries }) => entries.length);
  const about = scenarios.length
    ? ["Pick a scenario, move a control, and watch the odds. Your files are never rewritten."]
    : ["This folder holds no scenario yet. ", make("code", {}, "ifsim init my-game"), " writes a few to start from."];
  fill(
    gallery,
    make("h1", {}, name),
    make("p", {}, ...about, partial && " Not all files are listed here: serve a smaller folder for the rest."),
    ...groups.flatMap(({ title, entries }) => [
      make("h2", {}, title),
      make("ul", {}, ...entries.map((entry) => make("li", {}, card(entry)))),
    ]),
  );
  const isShared = (/** @type {string} */ name) => scenarios.filter((entry) => entry.name === name).length > 1;
  /** @type {[string, string, string][]} */
  const choices = groups.flatMap(({ title, entries }) =>
    entries.map(({ file, name }) => [title, file, isShared(name) ? `${name} (${file})` : name]),
  );
  fill(menu, ...groupedOptions(choices));
}

/** @param {api.Entry} entry */
function card({ file, name, blurb }) {
  const parts = [make("b", {}, name), make("span", {}, ...prose(blurb)), make("code", {}, file)];
  return lead(make("a", { className: "box" }, ...parts), fresh(file));
}
