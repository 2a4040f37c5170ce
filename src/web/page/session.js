// The bar at the top: the trials, the seed, and the way to save.

/** @import { Form } from "./api.js" */
import { current, fresh, go, lead } from "./address.js";
import { fill, find, options } from "./dom.js";
import { offerToSave } from "./save.js";

const TRIALS = [10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

const [trials, seed, save] = [find("select", "trials"), find("input", "seed"), find("button", "save")];

lead(find("a", "home"), fresh(""));
for (const input of [trials, seed]) {
  input.onchange = () => go({ options: { ...current().options, [input.id]: input.value.trim() } });
}

/** @param {Form | null} form */
export function showSession(form) {
  const { options: given, changes } = current();
  const counts = new Set([...TRIALS, form?.trials, Number(given.trials)].flatMap((count) => count || []));
  // The file's own count is no option of the session.
  const value = (/** @type {number} */ count) => (count === form?.trials ? "" : String(count));
  fill(trials, ...options([...counts].sort((a, b) => a - b).map((n) => [value(n), n.toLocaleString("en")])));
  trials.disabled = seed.disabled = !form;
  trials.value = given.trials ? value(Number(given.trials)) : "";
  Object.assign(seed, { value: given.seed ?? "", placeholder: form?.seed ?? "" });
  save.disabled = !form || changes.size === 0;
  save.onclick = () => offerToSave(form?.name ?? "");
  document.title = form ? `${form.name} · ifsim` : "ifsim workbench";
}
