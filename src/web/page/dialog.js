// The one dialog: a question, its fields, and the reasons if the answer is refused.

/** @import { Child } from "./dom.js" */
import { fill, find, make } from "./dom.js";
import { notice } from "./notices.js";
import { reasons } from "./refusal.js";

const [dialog, form] = [find("dialog", "dialog"), find("form", "dialog-form")];
const [body, notices, act] = [find("div", "dialog-body"), find("div", "dialog-notices"), find("button", "dialog-act")];

find("button", "dialog-cancel").onclick = () => dialog.close();

/** It stays open if `perform` fails. What it gives settles once it has closed.
 * @param {string} title @param {Child[]} contents @param {string} action @param {() => Promise<unknown>} perform */
export function ask(title, contents, action, perform) {
  let isBusy = false;
  [find("h2", "dialog-title").textContent, act.textContent] = [title, action];
  fill(body, ...contents);
  fill(notices);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    await perform().then(() => dialog.close(), showRefusal);
    isBusy = false;
  };
  if (!dialog.open) dialog.showModal();
  const first = body.querySelector("input:not([type])");
  (first instanceof HTMLInputElement ? first : act).focus();
  if (first instanceof HTMLInputElement) first.select();
  return new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
}

/** @param {string} title @param {string} usual @param {string} action
 * @param {(name: string) => Promise<unknown>} perform @param {Child[]} [more] */
export function askName(title, usual, action, perform, more = [], { mayBeEmpty = false } = {}) {
  const name = make("input", { required: !mayBeEmpty, maxLength: 100, autocomplete: "off", value: usual });
  ask(title, [make("label", {}, "Name", name), ...more], action, () => perform(name.value.trim()));
}

/** @param {unknown} error */
export function showRefusal(error) {
  fill(notices, ...reasons(error).map(notice));
}

/** Says why something that had no dialog failed. @param {unknown} error */
export function tell(error) {
  ask("That did not work", [], "Close", async () => {});
  showRefusal(error);
}
