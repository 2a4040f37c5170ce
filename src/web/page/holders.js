// On the card of an item, which of the scenario's units have it.

/** @import { Choice } from "./dom.js" */
/** @import { Card, Control, Form } from "./types.js" */
import { change } from "./changes.js";
import { make, refill } from "./dom.js";

export function holdersRow() {
  const pills = make("span", { className: "pills checkbox", role: "group" });
  const element = make("div", { className: "holders" }, make("span", { className: "label" }, "Held by"), pills);
  /** @type {Control[]} Each unit's list of such items. */
  let lists = [];

  return {
    element,
    /** @param {Card} card @param {Form} form @param {boolean} isLatest */
    show({ path, owner, controls }, { cards, units }, isLatest) {
      const [table, id = ""] = path.split(".");
      const isAutomatic = controls.some((it) => it.path === `${path}.automatic` && it.value === "true");
      const isItem = /^(equipment|abilities)\.[^.]+$/.test(path) && !isAutomatic;
      const all = isItem ? cards.filter((card) => card.section === "Units").flatMap((card) => card.controls) : [];
      const listsOf = (/** @type {Choice} */ [unit]) => all.filter((it) => it.path === `units.${unit}.${table}`);
      const holders = units.filter((unit) => listsOf(unit).length > 0);
      lists = holders.flatMap(listsOf);
      [element.hidden, pills.ariaLabel] = [holders.length === 0, `${owner}: Held by`];
      refill(pills, holders, () => holders.map(([, name], at) => make("label", {}, tick(id, at), name)));
      if (!isLatest) return;
      pills.querySelectorAll("input").forEach((box, at) => (box.checked = held(at).includes(id)));
    },
  };

  /** @param {number} at @returns {string[]} */
  function held(at) {
    return JSON.parse(lists[at]?.value ?? "[]");
  }

  /** @param {string} id @param {number} at */
  function tick(id, at) {
    const box = make("input", { type: "checkbox" });
    box.onchange = () => {
      const [list, others] = [lists[at], held(at).filter((other) => other !== id)];
      if (!list) return;
      list.value = JSON.stringify(box.checked ? [...others, id] : others);
      change(list, list.value);
    };
    return box;
  }
}
