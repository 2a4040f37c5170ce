// A box that finds a choice in a long menu.

import { make } from "./dom.js";

/** A shorter menu is read at a glance. */
export const LONG_MENU = 15;
const MOST_SHOWN = 8;

/** While it has words, the menu lies open with only the choices that have them. Enter takes the first.
 * @param {HTMLSelectElement} menu @param {string} ariaLabel */
export function finder(menu, ariaLabel) {
  const box = make("input", { className: "finder", placeholder: "Find…", autocomplete: "off", ariaLabel });
  const filter = () => {
    const words = box.value.toLowerCase().split(" ").filter(Boolean);
    for (const option of menu.options) {
      const text = `${option.closest("optgroup")?.label ?? ""} ${option.text}`.toLowerCase();
      // Safari shows an option that is only hidden.
      option.hidden = option.disabled = !words.every((word) => text.includes(word));
    }
    menu.querySelectorAll("optgroup").forEach((group) => (group.hidden = !group.querySelector(":enabled")));
    const rows = menu.querySelectorAll(":is(option, optgroup):not([hidden])").length;
    menu.size = words.length ? Math.max(2, Math.min(MOST_SHOWN, rows)) : 0;
  };
  box.oninput = filter;
  box.onkeydown = (event) => {
    const first = [...menu.options].find((option) => !option.hidden);
    if (event.key !== "Enter" || !box.value || !first) return;
    event.preventDefault();
    menu.value = first.value;
    menu.dispatchEvent(new Event("change"));
  };
  menu.addEventListener("change", () => box.value && ((box.value = ""), filter()));
  return box;
}
