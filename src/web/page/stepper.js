// Steps through a traced fight on a map: a round's picture, and what happened in it.

import { button, make } from "./dom.js";

/** @param {HTMLElement} report */
export function addStepper(report) {
  const header = report.querySelector("header");
  if (!header || report.querySelectorAll("figure").length < 2) return;
  const steps = split([...(header.parentElement?.children ?? [])].slice(1));
  const slider = make("input", { type: "range", max: String(steps.length - 1), value: "0", ariaLabel: "Step" });
  const count = make("small", { role: "status" });
  const show = (by = 0) => {
    slider.valueAsNumber += by;
    steps.forEach((step, index) => (step.hidden = index !== slider.valueAsNumber));
    count.textContent = `${slider.valueAsNumber + 1} of ${steps.length}`;
  };
  slider.oninput = () => show();
  const controls = [button("Previous", () => show(-1)), slider, button("Next", () => show(1)), count];
  header.after(make("div", { className: "stepper" }, ...controls), ...steps);
  show();
}

/** A step for each picture, which comes first. A round's text stands before its picture. @param {Element[]} blocks */
function split(blocks) {
  const steps = [make("div")];
  for (const block of blocks) {
    const step = steps.at(-1);
    if (block.matches("figure")) {
      // The same map, in letters.
      step?.lastElementChild?.remove();
      step?.prepend(block);
      steps.push(make("div"));
    } else {
      step?.append(block);
    }
  }
  const rest = steps.pop()?.children ?? [];
  steps.at(-1)?.append(...rest);
  return steps;
}
