// Errors and warnings, each with its place and the way to mend it, and what the page calls each path.

/** @import { Form, Notice } from "./types.js" */
import { button, make, options, plainOptions } from "./dom.js";

/** Those of things that have since been removed are kept, for the list of changes. @type {Map<string, string>} */
const labels = new Map();

/** @param {Form | null} form None forgets those of another scenario. */
export function learnLabels(form) {
  if (!form) labels.clear();
  for (const { path, owner, controls } of form?.cards ?? []) {
    labels.set(path, owner);
    controls.forEach((control) => labels.set(control.path, `${owner}: ${control.label}`));
  }
  for (const { path, stage } of form?.maps ?? []) {
    [path, `${path}.grid`].forEach((own) => labels.set(own, stage ? `${stage}: Map` : "The map"));
  }
}

/** @param {string} path */
export function labelOf(path) {
  const [, parent = "", last = ""] = /^(?:(.*)\.)?(.*)$/.exec(path) ?? [];
  const own = last.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());
  const above = labels.get(parent) ?? labels.get(parent.replace(/\.[^.]*$/, ""));
  return labels.get(path) ?? (above ? `${above}: ${own}` : own);
}

/** A fault in a control leads to it. Any other in a file can show its line. @param {Notice} notice */
export function notice({ severe, message, mend, source, file, label, path, heading }) {
  const reveal = () => document.dispatchEvent(new CustomEvent("reveal", { detail: path }));
  const place = label && path && labels.has(path) ? button(label, reveal, "link") : label;
  const showsLine = !label && source.includes("|");
  return make(
    "div",
    { className: `notice ${severe ? "severe" : "mild"}` },
    (place || file) && make("small", {}, place, place && file && " · ", file),
    make("strong", {}, ...prose(sentence(message))),
    mend && make("p", {}, ...prose(sentence(mend))),
    showsLine && make("details", {}, make("summary", {}, "The line in the file"), make("pre", {}, source)),
    heading && columnMenu(...heading),
  );
}

/** @param {string} heading @param {string[]} meanings */
function columnMenu(heading, meanings) {
  const menu = make("select", {}, ...options([["", "Choose…"]]), ...plainOptions(meanings));
  menu.onchange = () => document.dispatchEvent(new CustomEvent("column", { detail: [heading, menu.value] }));
  return make("label", {}, `“${heading}” is `, menu);
}

/** What stands between backticks is code. @param {string} text */
export function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

/** With a capital, unless it starts with a key or a file's name. @param {string} text */
export function sentence(text) {
  return text.replace(/^[a-z](?=[a-z']*,? )/, (letter) => letter.toUpperCase());
}
