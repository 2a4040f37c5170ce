// Steps through the pictures of a traced fight, a round at a time.

import { button, make } from "./dom.js";

/** @param {HTMLElement} report */
export function addStepper(report) {
  const pictures = [...report.querySelectorAll("figure")];
  if (pictures.length < 2) return;
  const slider = make("input", { type: "range", max: String(pictures.length - 1), value: "0", ariaLabel: "Picture" });
  const count = make("small");
  const show = (by = 0) => {
    slider.valueAsNumber += by;
    pictures.forEach((picture, index) => (picture.hidden = index !== slider.valueAsNumber));
    count.textContent = `${slider.valueAsNumber + 1} of ${pictures.length}`;
  };
  slider.oninput = () => show();
  const steps = [button("Previous", () => show(-1)), slider, button("Next", () => show(1)), count];
  report.querySelector("header")?.after(make("div", { className: "stepper" }, ...steps), ...pictures);
  show();
}
