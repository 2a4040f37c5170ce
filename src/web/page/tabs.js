// A row of tabs. It is one stop for the Tab key, and the arrow keys move along it.

import { fill, make } from "./dom.js";

/**
 * @param {HTMLElement} row
 * @param {[id: string, label: string][]} choices
 * @param {(id: string) => void} choose
 */
export function tabs(row, choices, choose) {
  const buttons = choices.map(([id, label]) =>
    make("button", { type: "button", role: "tab", value: id, onclick: () => choose(id) }, label),
  );
  fill(row, ...buttons);
  row.onkeydown = (event) => {
    const usable = buttons.filter((button) => !button.hidden);
    const at = usable.findIndex((button) => button === event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % usable.length, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    usable.at(to)?.focus();
  };
  return {
    buttons,
    /** @param {string} id */
    select(id) {
      for (const button of buttons) {
        button.ariaSelected = String(button.value === id);
        button.tabIndex = button.value === id ? 0 : -1;
        // On a phone the row is wider than the screen.
        if (button.value === id) row.scrollLeft = button.offsetLeft - row.clientWidth / 2;
      }
    },
  };
}
