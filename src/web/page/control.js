// One value of the scenario as a row: its label, its input, and the buttons that sweep and tune it.

/** @import { Control } from "./types.js" */
import { current, go } from "./address.js";
import { bareList, change, isChanged, takeBack } from "./changes.js";
import { actOnChoice, enterOnChoice, fill, iconButton, make, options, showValue } from "./dom.js";
import { completions } from "./formula.js";
import { prose } from "./notices.js";
import { edit } from "./things.js";

/**
 * @typedef {object} Input
 * @property {HTMLElement} element
 * @property {(value: string) => void} show
 */

/** @type {Record<string, string>} */
const ORIGINS = {
  book: "The rulebook states it.",
  reading: "One of several ways to read the rulebook.",
  assumed: "The rulebook leaves it open.",
  Shadowrun: "Taken over from Shadowrun.",
};

/** @param {Control} control @param {string} owner The title of its card. */
export function controlRow(control, owner) {
  const { path, label, help, origin } = control;
  const name = `${owner}: ${label}`;
  const input = INPUTS[control.kind](control, name);
  const study = (/** @type {string} */ view) => () => {
    go({ view, options: { ...current().options, [`${view}.path`]: path, [`${view}.range`]: "" } });
  };
  const undo = iconButton("undo", `Take back ${name}`, () => {
    input.element.querySelector("input")?.focus();
    takeBack(path);
  });
  const remove = iconButton("close", `Remove ${name}`, () => edit("remove", path));
  const sweep = control.range && iconButton("sweep", `Sweep ${name}`, study("sweep"));
  const tune = control.range && iconButton("tune", `Tune ${name} to a goal`, study("tune"));
  const box = control.kind === "number" && input.element.querySelector(".typed input");
  const error = make("p", { className: "error", role: "alert" });
  const badge = origin && make("span", { className: `origin ${origin}`, title: ORIGINS[origin] }, origin);
  const element = make(
    "div",
    { className: `control ${control.kind}` },
    make("span", { className: "label" }, label),
    input.element,
    make("span", { className: "actions" }, undo, remove, sweep, tune),
    box instanceof HTMLInputElement && completions(box, control.scope),
    control.tests.length > 0 && usualTests(control, name),
    error,
    badge && make("p", { className: "help" }, badge, ...prose(help)),
  );
  Object.assign(element.dataset, { path, help, words: `${path} ${name} ${help} ${origin ?? ""}`.toLowerCase() });
  element.querySelectorAll("input, select").forEach((field) => field.setAttribute("aria-description", help));
  return {
    element,
    /** @param {Control} now */
    show(now) {
      Object.assign(control, now);
      input.show(now.value);
      element.classList.toggle("changed", isChanged(path));
      remove.hidden = !now.isRemovable || isChanged(path);
      undo.hidden = !remove.hidden;
      fill(error, ...(now.error ? prose(now.error) : []));
    },
  };
}

/** @param {Control} control @param {string} name */
function usualTests(control, name) {
  const select = make("select", { className: "recruit", ariaLabel: `Usual tests for ${name}` });
  select.append(...options([["", "Usual tests…"], ...control.tests]));
  return actOnChoice(select, (formula) => change(control, formula));
}

/** An empty value takes an optional one away, and puts any other back.
 * @param {Control} control @param {string} value */
function enter(control, value) {
  if (value) change(control, value);
  else if (control.isOptional && control.isRemovable) edit("remove", control.path);
  else takeBack(control.path);
}

/** @type {Record<Control["kind"], (control: Control, name: string) => Input>} */
const INPUTS = { number, text, flag, choice, list };

/** A slider, and a box that takes any number or a formula. @param {Control} control @param {string} name */
function number(control, name) {
  const box = text(control, control.ends ? `${name}, typed` : name);
  if (!control.ends) return box;
  const [least, most] = control.ends;
  const slider = make("input", { type: "range", ariaLabel: name });
  const show = (/** @type {string} */ value) => {
    const at = /^-?\d+$/.test(value) ? Number(value) : value ? least : most;
    const [min, max] = [Math.min(least, at), Math.max(most, at)];
    // A typed number may lie beyond the ends, which must not then close in under a slider that is held.
    if (!slider.max || !slider.matches(":active")) Object.assign(slider, { min, max });
    slider.valueAsNumber = at;
    slider.style.setProperty("--filled", String((at - Number(slider.min)) / (Number(slider.max) - Number(slider.min))));
    slider.ariaValueText = value || control.absent;
    slider.classList.toggle("absent", !value);
    box.element.classList.toggle("formula", (value || control.absent).length > 4);
    box.show(value);
  };
  slider.oninput = () => {
    show(slider.value);
    change(control, slider.value, true);
  };
  slider.onchange = () => change(control, slider.value);
  return { element: make("span", { className: "slider" }, slider, box.element), show };
}

/** @param {Control} control @param {string} name */
function text(control, name) {
  const placeholder = control.isOptional || control.isList ? control.absent : control.unchanged;
  const input = make("input", { ariaLabel: name, placeholder, autocomplete: "off", spellcheck: false });
  input.onchange = () => {
    const typed = input.value.trim();
    input.value = typed || (control.isOptional ? "" : control.unchanged);
    enter(control, control.isList ? `[${typed}]` : typed);
  };
  return {
    element: make("span", { className: "typed" }, input),
    /** @param {string} value */
    show: (value) => showValue(input, control.isList ? bareList(value) : value),
  };
}

/** @param {Control} control @param {string} name @returns {Input} */
function flag(control, name) {
  const input = make("input", { type: "checkbox", role: "switch", className: "switch", ariaLabel: name });
  input.onchange = () => change(control, String(input.checked));
  return { element: make("span", {}, input), show: (value) => void (input.checked = value === "true") };
}

/** A few short words lie side by side, and any more in a menu.
 * @param {Control} control @param {string} name @returns {Input} */
function choice(control, name) {
  const choices = control.choices;
  const isShort = choices.length <= 3 && choices.map(([, label]) => label).join("").length <= 20;
  if (control.value && !control.isOptional && isShort) {
    const { element, inputs } = pills(control, name, "radio");
    inputs.forEach((input) => (input.onchange = () => change(control, input.value)));
    return { element, show: (value) => inputs.forEach((input) => (input.checked = input.value === value)) };
  }
  const select = make("select", { ariaLabel: name }, ...options(choices));
  if (control.isOptional) select.prepend(...options([["", "None"]]));
  enterOnChoice(select, () => enter(control, select.value));
  return { element: make("span", {}, select), show: (value) => showValue(select, value) };
}

/** @param {Control} control @param {string} name @returns {Input} */
function list(control, name) {
  const { element, inputs } = pills(control, name, "checkbox");
  /** @type {string[]} */
  let held = [];
  for (const input of inputs) {
    input.onchange = () => {
      held = input.checked ? [...held, input.value] : held.filter((id) => id !== input.value);
      change(control, JSON.stringify(held));
    };
  }
  return {
    element,
    show(value) {
      held = JSON.parse(value);
      inputs.forEach((input) => (input.checked = held.includes(input.value)));
    },
  };
}

/** @param {Control} control @param {string} name @param {"radio" | "checkbox"} type */
function pills({ path, choices }, name, type) {
  const inputs = choices.map(([value]) => make("input", { type, value, name: path }));
  const labels = inputs.map((input, index) => make("label", {}, input, choices[index]?.[1]));
  const role = type === "radio" ? "radiogroup" : "group";
  return { element: make("span", { className: `pills ${type}`, role, ariaLabel: name }, ...labels), inputs };
}
