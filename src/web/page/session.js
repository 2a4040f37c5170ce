// The bar at the top: the trials, the seed, and the way to save.

/** @import { Form } from "./types.js" */
import { countChanges, current, fresh, go, lead } from "./address.js";
import { find, options, refill, showValue } from "./dom.js";
import { showFileMenu } from "./files.js";
import { offerToSave, offerToSaveAs } from "./save.js";

const TRIALS = [10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

const [trials, seed, save] = [find("select", "trials"), find("input", "seed"), find("button", "save")];
const write = find("button", "write");

lead(find("a", "home"), fresh(""));
for (const input of [trials, seed]) {
  input.onchange = () => go({ options: { ...current().options, [input.id]: input.value.trim() } });
}
write.onclick = offerToSave;
document.addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  // This enters whatever is being typed.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  if (countChanges(current())) offerToSave();
});

/** @param {Form | null} form */
export function showSession(form) {
  const { options: given } = current();
  const counts = new Set([...TRIALS, form?.trials, Number(given.trials)].flatMap((count) => count || []));
  // The file's own count is no option of the session.
  const value = (/** @type {number} */ count) => (count === form?.trials ? "" : String(count));
  const sorted = [...counts].sort((a, b) => a - b);
  refill(trials, [sorted, form?.trials], () => options(sorted.map((n) => [value(n), n.toLocaleString("en")])));
  trials.disabled = seed.disabled = !form;
  trials.value = given.trials ? value(Number(given.trials)) : "";
  seed.placeholder = form?.seed ?? "";
  showValue(seed, given.seed ?? "");
  save.disabled = write.disabled = !form || countChanges(current()) === 0;
  save.onclick = () => offerToSaveAs(form?.name ?? "");
  showFileMenu(form);
  document.title = form ? `${form.name} · ifsim` : "ifsim workbench";
}
