// The panel of controls: its sections, its search, and the line of help at its foot.

/** @import { Form, Offer } from "./types.js" */
import { newStage } from "./campaign.js";
import { cardBox } from "./card.js";
import { tell } from "./dialog.js";
import { arrange, button, fill, find, make, refill } from "./dom.js";
import { prose } from "./notices.js";
import { tabs } from "./tabs.js";
import { accept, newItem, newWeapon, takeLatest } from "./things.js";

const SECTIONS = ["Scenario", "Units", "Gear", "Rules"];

const [list, search, hint] = [find("div", "cards"), find("input", "search"), find("p", "hint")];
const drawer = find("button", "drawer");
const nothing = make("p", { className: "nothing" });
/** @type {Map<string, ReturnType<typeof cardBox>>} */
let cards = new Map();
const makers = make("div", { className: "buttons makers" });
/** @type {Offer[]} */
let offers = [];
/** @type {Form["recipes"]} */
let recipes = [];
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
document.addEventListener("reveal", (event) => {
  drawer.ariaExpanded = "true";
  reveal(/** @type {CustomEvent<string>} */ (event).detail);
});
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
  fill(hint, "Point at a control to read what it means, and to sweep, tune or remove it.");
}

/** @param {Form | null} form @param {boolean} isLatest Whether it has all changes so far. */
export function showPanel(form, isLatest) {
  const [earlier, listed] = [cards, form?.cards ?? []];
  cards = new Map();
  offers = form?.offers ?? [];
  recipes = form?.recipes ?? [];
  for (const card of listed) {
    const box = earlier.get(card.path) ?? cardBox(card);
    const isFirst = listed.find((other) => other.section === card.section) === card;
    const isShort = card.section === "Scenario" && !/^(infiltrators|expect|stages)\./.test(card.path);
    const isSetting = /^stages\.[^.]+\.(a|field|team|infiltrators\.[^.]+)$/.test(card.path);
    if (!earlier.has(card.path)) box.element.open = isFirst || isShort || (card.parent !== "" && !isSetting);
    cards.set(card.path, box);
  }
  const within = (/** @type {string} */ path) =>
    listed.filter((card) => card.parent === path).flatMap((card) => cards.get(card.path)?.element ?? []);
  form?.cards.forEach((card) => cards.get(card.path)?.show(card, form, within(card.path), isLatest));
  for (const button of sections.buttons) {
    const own = listed.filter((card) => card.section === button.value);
    button.hidden = !form;
    button.classList.toggle("flagged", own.some((card) => card.breaches.some((breach) => breach.severe)));
  }
  nothing.textContent = form ? "No control has these words." : "There are no controls until the file can be read.";
  const hadFocus = list.contains(document.activeElement);
  arrange(list, [makers, ...within(""), nothing]);
  filter();
  if (hadFocus && !list.contains(document.activeElement)) makers.querySelector("button")?.focus();
  if (isLatest) reveal(takeLatest());
}

/** Opens the card or the row at a path, and gives it the focus. @param {string} path */
function reveal(path) {
  const element = cards.get(path)?.element ?? list.querySelector(`.control[data-path="${CSS.escape(path)}"]`);
  if (!element) return;
  for (const card of cards.values()) {
    if (!card.element.contains(element)) continue;
    card.element.open = true;
    [section, search.value] = [card.element.dataset.section ?? section, ""];
  }
  filter();
  element.scrollIntoView({ block: "nearest" });
  const first = element.querySelector("summary, .typed input, select, .switch, .pills input");
  if (first instanceof HTMLElement) first.focus();
  if (first instanceof HTMLInputElement) first.select();
}

/** Shows one section, or whatever is searched for in all of them. */
function filter() {
  const words = search.value.toLowerCase().split(" ").filter(Boolean);
  for (const { element } of cards.values()) {
    const rows = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(".control")]);
    rows.forEach((row) => (row.hidden = !words.every((word) => row.dataset.words?.includes(word))));
    element.hidden = words.length ? rows.every((row) => row.hidden) : element.dataset.section !== section;
  }
  const own = offers.filter((offer) => offer.group === section && !words.length);
  refill(makers, own, () => [
    own.some(({ path }) => path === "equipment") && button("New weapon", newWeapon),
    ...own.map((it) => button(`New ${it.label.toLowerCase()}`, () => start(it))),
  ]);
  nothing.hidden = own.length > 0 || [...cards.values()].some(({ element }) => !element.hidden);
  list.classList.toggle("searched", words.length > 0);
  sections.select(section);
}

/** @param {Offer} offer */
function start(offer) {
  if (offer.path === "stages") newStage().catch(tell);
  else if (recipes.some(({ path }) => path.startsWith(`${offer.path}.`))) newItem(offer, recipes);
  else accept(offer);
}

/** @param {Event} event */
function explain({ target }) {
  const row = target instanceof Element && target.closest(".control");
  if (row instanceof HTMLElement) fill(hint, ...prose(row.dataset.help ?? ""));
}
