// Builds and finds elements. Text only ever goes in as text, so that no name can become markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {[value: string, label: string]} Choice */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[T], "innerHTML" | "outerHTML">>} [properties]
 * @param {Child[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** Like `fill`, but what is there already is left in its place, and keeps the focus.
 * @param {Element} parent @param {Element[]} children */
export function arrange(parent, children) {
  [...parent.children].filter((child) => !children.includes(child)).forEach((child) => child.remove());
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {string} id
 */
export function find(tag, id) {
  const element = document.querySelector(`${tag}#${id}`);
  if (!element) throw new Error(`The page has no ${tag}#${id}.`);
  return /** @type {HTMLElementTagNameMap[T]} */ (element);
}

/** @param {string} name @param {string} label @param {() => void} onclick */
export function iconButton(name, label, onclick) {
  const svg = "http://www.w3.org/2000/svg";
  const icon = document.createElementNS(svg, "svg");
  icon.classList.add("icon");
  icon.appendChild(document.createElementNS(svg, "use")).setAttribute("href", `#icon-${name}`);
  return make("button", { type: "button", className: `quiet ${name}`, title: label, ariaLabel: label, onclick }, icon);
}

/** @param {[value: string, label: string][]} choices */
export function options(choices) {
  return choices.map(([value, label]) => make("option", { value }, label));
}

/** @param {string[]} words */
export function plainOptions(words) {
  return options(words.map((word) => [word, word]));
}

/** The options of the choices, under a heading for each group.
 * @param {[group: string, value: string, label: string][]} choices */
export function groupedOptions(choices) {
  return [...new Set(choices.map(([group]) => group))].flatMap((label) => {
    const own = options(choices.filter(([group]) => group === label).map(([, ...choice]) => choice));
    return label ? [make("optgroup", { label }, ...own)] : /** @type {HTMLElement[]} */ (own);
  });
}

/** Makes a menu whose choices act at once. The arrow keys only move through it, and Enter then acts.
 * @param {HTMLSelectElement} select @param {(value: string) => void} act @param {() => string} [resting] */
export function actOnChoice(select, act, resting = () => "") {
  let isKeyed = false;
  const choose = () => {
    const { value } = select;
    select.value = resting();
    if (value !== resting()) act(value);
  };
  select.onkeydown = (event) => {
    isKeyed = movesInMenu(event);
    if (event.key !== "Enter" || select.value === resting()) return;
    event.preventDefault();
    choose();
  };
  select.onkeyup = select.onpointerdown = () => (isKeyed = false);
  select.onblur = () => ([isKeyed, select.value] = [false, resting()]);
  select.onchange = () => isKeyed || choose();
  return select;
}

/** Makes a menu of values. The arrow keys only move through it, and Enter or leaving it then enters one.
 * @param {HTMLSelectElement} select @param {() => void} enter */
export function enterOnChoice(select, enter) {
  let [isKeyed, isMoved] = [false, false];
  const finish = () => {
    if (!isMoved) return;
    isMoved = false;
    unentered.delete(select);
    enter();
  };
  select.onkeydown = (event) => {
    isKeyed = movesInMenu(event);
    if (event.key !== "Enter" || !isMoved) return;
    event.preventDefault();
    finish();
  };
  select.onkeyup = select.onpointerdown = () => (isKeyed = false);
  select.onblur = finish;
  select.onchange = () => {
    isMoved = true;
    if (isKeyed) unentered.add(select);
    else finish();
  };
  return select;
}

/** @param {KeyboardEvent} event */
function movesInMenu({ key, altKey }) {
  return !["Enter", " ", "F4"].includes(key) && !altKey;
}

/** Like `fill`, but only if `contents` are not those of last time, so that an open menu stays open.
 * @param {HTMLElement} parent @param {unknown} contents @param {() => Child[]} children */
export function refill(parent, contents, children) {
  if (filled.get(parent) !== JSON.stringify(contents)) fill(parent, ...children());
  filled.set(parent, JSON.stringify(contents));
}

/** @type {WeakMap<HTMLElement, string>} */
const filled = new WeakMap();
/** @type {WeakSet<EventTarget>} The boxes with text that has not been entered yet. */
const unentered = new WeakSet();
document.addEventListener("input", ({ target }) => target instanceof HTMLInputElement && unentered.add(target), true);
for (const type of ["change", "blur"]) {
  document.addEventListener(type, ({ target }) => target && unentered.delete(target), true);
}

/** @param {EventTarget} box */
export function isUnentered(box) {
  return unentered.has(box);
}

// The second click of a double one would land on whatever has moved into the place of a thing that was removed.
document.addEventListener(
  "click",
  (event) => {
    const isRemoval = event.target instanceof Element && event.target.closest(".close, .remove");
    if (event.detail > 1 && isRemoval) event.stopPropagation();
  },
  true,
);

/** Shows a value, unless the user is typing another.
 * @param {HTMLInputElement | HTMLSelectElement} field @param {string} value */
export function showValue(field, value) {
  if (!unentered.has(field)) field.value = value;
}

/** @param {string} label @param {() => void} onclick @param {string} [className] */
export function button(label, onclick, className = "") {
  return make("button", { type: "button", className, onclick }, label);
}

let toasting = 0;

/** Says something in passing. @param {string} text */
export function toast(text) {
  const element = find("p", "toast");
  element.textContent = text;
  clearTimeout(toasting);
  toasting = window.setTimeout(() => element.replaceChildren(), 4000);
}
