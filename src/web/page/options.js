// The choices of a view, above its answer.

/** @import { Form } from "./api.js" */
/** @import { Field, View } from "./views.js" */
import { current, go } from "./address.js";
import { arrange, find, groupedOptions, make } from "./dom.js";
import { filled } from "./views.js";

const box = find("form", "options");
const about = make("p");
const another = make("button", { type: "button" }, "Roll again");
/** @type {Map<string, HTMLLabelElement>} By all that each is made from, so that it keeps the focus. */
let labels = new Map();

box.onsubmit = (event) => event.preventDefault();

/** @param {View} view @param {Form | null} form */
export function showOptions(view, form) {
  const { options } = current();
  const earlier = labels;
  labels = new Map();
  for (const field of filled(view, form, options)) {
    const key = JSON.stringify([view.id, field.name, field.choices]);
    const label = earlier.get(key) ?? make("label", {}, field.label, input(view, field));
    Object.assign(label.control ?? {}, { value: field.value });
    labels.set(key, label);
  }
  const seed = options.seed || form?.seed || "";
  const next = /^\d+$/.test(seed) ? String(BigInt(seed) + 1n) : "1";
  another.onclick = () => go({ options: { ...options, seed: next } });
  about.textContent = view.about;
  arrange(box, [about, ...labels.values(), ...(view.id === "trace" ? [another] : [])]);
  box.hidden = labels.size === 0;
}

/** @param {View} view @param {Field} field */
function input(view, { name, choices, example = "", resets }) {
  const element = choices
    ? make("select", { name }, ...groupedOptions(choices))
    : make("input", { name, placeholder: example, autocomplete: "off", spellcheck: false });
  element.onchange = () => {
    const reset = resets ? { [`${view.id}.${resets}`]: "" } : {};
    go({ options: { ...current().options, ...reset, [`${view.id}.${name}`]: element.value.trim() } });
  };
  return element;
}
