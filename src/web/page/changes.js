// The changes to the scenario: making them, and the row that lists them.

/** @import { Control } from "./api.js" */
import { current, go, preview } from "./address.js";
import { fill, find, iconButton, make } from "./dom.js";

const row = find("div", "changes");

/**
 * A value that is back where the file has it is no change.
 * @param {Control} control
 * @param {string | undefined} value
 * @param {boolean} [isHeld] A slider that has not been let go.
 */
export function change(control, value, isHeld = false) {
  const key = control.path.slice(control.path.lastIndexOf("."));
  const others = [...current().changes.keys()].filter((path) => path !== control.path);
  // Without a change of its own, a copy would follow a change to the unit that it is like.
  const isPinned = control.inherits && others.some((path) => path.endsWith(key));
  const isSame = spelling(control, value) === spelling(control, control.unchanged) && !isPinned;
  (isHeld ? preview : go)({ changes: changed(control.path, isSame ? undefined : value) });
}

/** @param {string} path @param {string | undefined} value Undefined takes the change back. */
export function changed(path, value) {
  const changes = new Map(current().changes);
  if (value === undefined) changes.delete(path);
  else changes.set(path, value);
  return changes;
}

export function showChanges() {
  const { changes } = current();
  const hadFocus = row.contains(document.activeElement);
  const chips = [...changes].map(([path, value]) =>
    make(
      "span",
      { className: "chip" },
      make("span", {}, `${path} = `, make("b", {}, value)),
      iconButton("close", `Take back ${path}`, () => go({ changes: changed(path, undefined) })),
    ),
  );
  const reset = make("button", { type: "button", className: "link", onclick: () => go({ changes: new Map() }) });
  reset.append("Reset all");
  fill(row, ...chips, changes.size ? reset : make("span", { tabIndex: -1 }, "No changes yet. Move any control."));
  if (hadFocus) /** @type {HTMLElement} */ (row.querySelector("button, [tabindex]")).focus();
}

/** The order of a list is not worth a change. @param {Control} control @param {string | undefined} value */
function spelling(control, value) {
  return control.kind === "list" && value ? String(JSON.parse(value).sort()) : value;
}
