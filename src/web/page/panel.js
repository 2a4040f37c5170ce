// The panel of controls: its sections, its search, and the line of help at its foot.

/** @import { Form } from "./api.js" */
import { cardBox } from "./card.js";
import { arrange, fill, find, make } from "./dom.js";
import { tabs } from "./tabs.js";

const SECTIONS = ["Scenario", "Units", "Gear", "Rules"];

const [list, search, hint] = [find("div", "cards"), find("input", "search"), find("p", "hint")];
const drawer = find("button", "drawer");
const nothing = make("p", { className: "nothing" });
/** @type {Map<string, ReturnType<typeof cardBox>>} */
let cards = new Map();
let section = "Scenario";

const sections = tabs(
  find("div", "sections"),
  SECTIONS.map((name) => [name, name]),
  (chosen) => {
    [section, search.value, list.scrollTop] = [chosen, "", 0];
    filter();
  },
);

search.oninput = () => {
  filter();
  if (search.value) cards.forEach(({ element }) => (element.open ||= !element.hidden));
};
drawer.onclick = () => (drawer.ariaExpanded = String(drawer.ariaExpanded !== "true"));
list.addEventListener("focusin", explain);
list.addEventListener("pointerover", explain);
document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && ["text", "search"].includes(event.target.type);
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  drawer.ariaExpanded = "true";
  search.select();
  search.focus();
});

/** Forgets the cards of another scenario. */
export function clearPanel() {
  cards = new Map();
  fill(list);
  fill(hint, "Point at a control for its path and its meaning.");
}

/** @param {Form | null} form @param {boolean} isLatest Whether it has all changes so far. */
export function showPanel(form, isLatest) {
  const [earlier, listed] = [cards, form?.cards ?? []];
  cards = new Map();
  for (const card of listed) {
    const box = earlier.get(card.path) ?? cardBox(card);
    const isFirst = listed.find((other) => other.section === card.section) === card;
    const isShort = card.section === "Scenario" && !card.path.startsWith("infiltrators.");
    if (!earlier.has(card.path)) box.element.open = isFirst || isShort;
    box.show(card, isLatest);
    cards.set(card.path, box);
  }
  for (const button of sections.buttons) {
    const own = listed.filter((card) => card.section === button.value);
    button.hidden = own.length === 0;
    button.classList.toggle("flagged", own.some((card) => card.breaches.some((breach) => breach.severe)));
  }
  if (!listed.some((card) => card.section === section)) section = listed[0]?.section ?? section;
  nothing.textContent = form ? "No control has these words." : "There are no controls until the file can be read.";
  arrange(list, [...[...cards.values()].map((card) => card.element), nothing]);
  filter();
}

/** Shows one section, or whatever is searched for in all of them. */
function filter() {
  const words = search.value.toLowerCase().split(" ").filter(Boolean);
  for (const { element } of cards.values()) {
    const rows = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(".control")]);
    rows.forEach((row) => (row.hidden = !words.every((word) => row.dataset.words?.includes(word))));
    element.hidden = words.length ? rows.every((row) => row.hidden) : element.dataset.section !== section;
  }
  nothing.hidden = [...cards.values()].some(({ element }) => !element.hidden);
  list.classList.toggle("searched", words.length > 0);
  sections.select(section);
}

/** @param {Event} event */
function explain({ target }) {
  const row = target instanceof Element && target.closest(".control");
  if (row instanceof HTMLElement) fill(hint, make("code", {}, row.dataset.path), row.dataset.help);
}
