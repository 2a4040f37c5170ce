// The choices of a view, above its answer.

/** @import { Form } from "./types.js" */
/** @import { Field } from "./fields.js" */
/** @import { View } from "./views.js" */
import { current, go } from "./address.js";
import { arrange, enterOnChoice, find, groupedOptions, make, showValue } from "./dom.js";
import { LONG_MENU, finder } from "./finder.js";
import { filled } from "./views.js";

const box = find("form", "options");
const [about, hints] = [make("p"), make("small")];
const another = make("button", { type: "button" }, "Roll again");
/** @type {Map<string, HTMLElement>} By all that each is made from, so that it keeps the focus. */
let labels = new Map();

box.onsubmit = (event) => event.preventDefault();

/** @param {View} view @param {Form | null} form */
export function showOptions(view, form) {
  const { options } = current();
  const earlier = labels;
  labels = new Map();
  const fields = filled(view, form, options);
  for (const field of fields) {
    const key = JSON.stringify([view.id, field.name, field.label, field.choices]);
    const made = () => (field.isMany ? ticks(view, field) : make("label", {}, field.label, ...input(view, field)));
    const label = earlier.get(key) ?? made();
    const control = label instanceof HTMLLabelElement && label.control;
    if (control instanceof HTMLInputElement || control instanceof HTMLSelectElement) showValue(control, field.value);
    const chosen = field.value.split(",");
    if (field.isMany) label.querySelectorAll("input").forEach((box) => (box.checked = chosen.includes(box.value)));
    labels.set(key, label);
  }
  const seed = options.seed || form?.seed || "";
  const next = /^\d+$/.test(seed) ? String(BigInt(seed) + 1n) : "1";
  another.onclick = () => go({ options: { ...options, seed: next } });
  about.textContent = view.about;
  hints.textContent = fields.flatMap((field) => field.hint ?? []).join(" ");
  arrange(box, [about, ...labels.values(), ...(view.id === "trace" ? [another] : []), hints]);
  box.hidden = !form || !view.about;
}

/** @param {View} view @param {Field} field */
function input(view, { name, choices, example = "", resets }) {
  const element = choices
    ? make("select", { name }, ...groupedOptions(choices))
    : make("input", { name, placeholder: example, autocomplete: "off", spellcheck: false });
  const enter = () => {
    const reset = resets ? { [`${view.id}.${resets}`]: "" } : {};
    go({ options: { ...current().options, ...reset, [`${view.id}.${name}`]: element.value.trim() } });
  };
  if (element instanceof HTMLSelectElement) enterOnChoice(element, enter);
  else element.onchange = enter;
  const isLong = element instanceof HTMLSelectElement && element.length > LONG_MENU && name.startsWith("path");
  return isLong ? [element, finder(element, "Find a value to vary")] : [element];
}

/** @param {View} view @param {Field} field */
function ticks(view, { name, label, choices = [] }) {
  const boxes = choices.map(([, value]) => make("input", { type: "checkbox", value }));
  const pills = boxes.map((box, index) => make("label", {}, box, choices[index]?.[2]));
  const row = make("span", { className: "pills checkbox" }, ...pills);
  const group = make("fieldset", {}, make("legend", {}, label), row);
  group.onchange = () => {
    const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
    go({ options: { ...current().options, [`${view.id}.${name}`]: chosen.join() } });
  };
  return group;
}
