// What can be taken away from a view: its command line, and its files.

/** @import { Download } from "./api.js" */
import { fill, find, make, toast } from "./dom.js";

const [tools, command] = [find("div", "tools"), find("code", "command")];
const menu = find("details", "downloads");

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
  tools.hidden = !line;
}

/** @param {Download[]} files */
export function showDownloads(files) {
  const rows = [...new Set(files.map((file) => file.label))].map((label) => {
    const links = files
      .filter((file) => file.label === label)
      .map(({ name, url }) => make("a", { href: url, title: name, ariaLabel: name }, name.split(".").pop()));
    return make("li", {}, make("span", {}, label), ...links);
  });
  fill(find("ul", "files"), ...rows);
  menu.inert = files.length === 0;
  menu.open &&= !menu.inert;
}
