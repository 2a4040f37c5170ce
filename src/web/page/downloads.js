// What can be taken away from a view: its files, its tables and its command line.

/** @import { Download, Pasted } from "./types.js" */
import { button, fill, find, make, toast } from "./dom.js";
import { offer } from "./transport.js";

const [menu, command] = [find("details", "downloads"), find("code", "command")];

find("button", "copy").onclick = () => {
  navigator.clipboard.writeText(command.textContent ?? "").then(
    () => toast("The command line is copied."),
    () => getSelection()?.selectAllChildren(command),
  );
};
menu.onkeydown = ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary")?.focus();
};
document.addEventListener("pointerdown", ({ target }) => {
  menu.open &&= target instanceof Node && menu.contains(target);
});

/** @param {string} line Empty where there is none. */
export function showCommand(line) {
  command.textContent = line;
  menu.hidden = !line;
}

/** @param {Download[]} files */
export function showDownloads(files) {
  const rows = [...new Set(files.map((file) => file.label))].map((label) => {
    const links = files
      .filter((file) => file.label === label)
      .map(({ name, url }) => offer(make("a", { title: name, ariaLabel: name }, name.split(".").pop()), url));
    return make("li", {}, make("span", {}, label), ...links);
  });
  fill(find("ul", "files"), ...rows);
  menu.inert = files.length === 0;
  menu.open &&= !menu.inert;
}

/** Gives each table of a report its buttons. @param {HTMLElement} report @param {Pasted[]} tables */
export function addCopying(report, tables) {
  const parts = [...report.querySelectorAll(".table")];
  tables.forEach((table, index) => parts.splice(0, table.parts).at(-1)?.append(copyRow(table, index)));
}

/** @param {Pasted} table @param {number} index */
function copyRow(table, index) {
  const caption = table.caption || `Table ${index + 1}`;
  const buttons = table.formats.map(([format, text]) => {
    const copy = () =>
      navigator.clipboard.writeText(text).then(
        () => toast(`“${caption}” is copied.`),
        () => toast("The browser does not let this page copy."),
      );
    return Object.assign(button(format, copy, "link"), { ariaLabel: `Copy ${caption} as ${format}` });
  });
  return make("div", { className: "copying" }, "Copy as", ...buttons);
}
