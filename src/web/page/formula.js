// Completes the names in a formula as it is typed.

import { fill, make } from "./dom.js";

const MOST_OFFERED = 6;

/** @type {string[][]} By scope. */
let names = [];

/** @param {string[][]} known */
export function learnNames(known) {
  names = known;
}

/** The names that fit the word at the caret. Tab takes the first, and a click any.
 * @param {HTMLInputElement} box @param {number} scope */
export function completions(box, scope) {
  const list = make("p", { className: "completions", ariaLive: "polite" });
  const word = () => /[\p{L}_][\p{L}\d_.]*$/u.exec(box.value.slice(0, box.selectionStart ?? 0))?.[0] ?? "";
  let isCompleted = false;
  const complete = (/** @type {string} */ name) => {
    const caret = box.selectionStart ?? 0;
    box.setRangeText(name, caret - word().length, caret, "end");
    isCompleted = true;
    fill(list);
  };
  box.ariaAutoComplete = "list";
  box.addEventListener("input", () => {
    const [start, known] = [word(), names[scope] ?? []];
    const fitting = start && !known.includes(start) ? known.filter((name) => name.startsWith(start)) : [];
    const offer = (/** @type {string} */ name) =>
      make("code", { onpointerdown: (event) => (event.preventDefault(), complete(name)) }, name);
    fill(list, ...fitting.slice(0, MOST_OFFERED).map(offer));
    box.parentElement?.classList.toggle("formula", box.value.length > 4);
  });
  // A browser tells of a change only where the user typed the last of it.
  const enter = () => isCompleted && box.dispatchEvent(new Event("change"));
  box.addEventListener("change", () => (isCompleted = false));
  box.addEventListener("blur", () => (enter(), fill(list)));
  box.addEventListener("keydown", (event) => {
    const first = list.firstChild?.textContent;
    if (event.key === "Tab" && !event.shiftKey && first) {
      event.preventDefault();
      complete(first);
    }
    if (event.key === "Enter") enter();
    if (event.key === "Enter" || event.key === "Escape") fill(list);
  });
  return list;
}
