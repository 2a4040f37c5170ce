// The changes to the scenario: making them, and the row that lists them.

/** @import { Control } from "./types.js" */
import { countChanges, current, go, preview } from "./address.js";
import { button, find, iconButton, make, refill } from "./dom.js";
import { labelOf } from "./notices.js";
import { edit } from "./things.js";

const LONGEST_VALUE = 40;
const LIBRARY_THING = /^(units|equipment|abilities|conditions)\.[^.]+$/;

const row = find("div", "changes");

/**
 * A value that is back where the file has it is no change.
 * @param {Control} control
 * @param {string} value
 * @param {boolean} [isHeld] A slider that has not been let go.
 */
export function change(control, value, isHeld = false) {
  const isSame = spelling(control, value) === spelling(control, control.unchanged) && !isPinned(control);
  (isHeld ? preview : go)(isSame ? without(control.path) : { changes: changed(control.path, value) });
}

/** Whether it would have another value than the file's, were its own change dropped. @param {Control} control */
function isPinned({ path, inherits }) {
  const { changes, unset } = current();
  const others = [...changes.keys()].filter((other) => other !== path);
  const isNear = (/** @type {string} */ other) => String(other.split(".", 2)) === String(path.split(".", 2));
  // A copy follows the unit that it is like. A thing that is new, renamed or moved is not the file's.
  return (
    (inherits && others.some((other) => other.endsWith(path.slice(path.lastIndexOf("."))))) ||
    others.some((other) => path.startsWith(`${other}.`) || (other.endsWith(".name") && isNear(other))) ||
    unset.some((other) => other !== path && isNear(other))
  );
}

/** @param {string} path @param {string} value */
export function changed(path, value) {
  return new Map(current().changes).set(path, value);
}

/** @param {string} path */
export function isChanged(path) {
  return current().changes.has(path) || current().unset.includes(path);
}

/** @param {string} path */
export function takeBack(path) {
  // Removing a thing, or renaming a stage, has changed what named it too.
  if (current().unset.includes(path) || /^stages\.[^.]+\.name$/.test(path)) edit("takeBack", path);
  else go(without(path));
}

/** The changes, but for those at a path or within it. @param {string} path */
export function without(path) {
  const { changes, unset } = current();
  return {
    changes: new Map([...changes].filter(([other]) => !isWithin(other, path))),
    unset: unset.filter((other) => other !== path),
  };
}

/** @param {string} path @param {string} outer */
function isWithin(path, outer) {
  return `${path}.`.startsWith(`${outer}.`);
}

export function showChanges() {
  const { changes, unset } = current();
  const hadFocus = row.contains(document.activeElement);
  const all = [...unset.map((path) => [path, "removed"]), ...[...changes].map(([path, it]) => [path, brief(it)])];
  const listed = all.map(([path = "", value = ""]) => ({ path, value, label: labelOf(path) }));
  refill(row, listed, () => [
    ...listed.map(({ path, value, label }) => {
      const words = make("span", {}, `${label} `, make("b", {}, value));
      const undo = iconButton("close", `Take back ${label}`, () => {
        // A new unit or item also leaves the sides and the lists that have it.
        if (value === "added" && LIBRARY_THING.test(path)) edit("remove", path);
        else takeBack(path);
      });
      return make("span", { className: "chip" }, words, undo);
    }),
    countChanges(current())
      ? button("Reset all", () => go({ changes: new Map(), unset: [] }), "link")
      : make("span", { tabIndex: -1 }, "No changes yet. Move any control."),
  ]);
  if (hadFocus && !row.contains(document.activeElement)) {
    /** @type {HTMLElement} */ (row.querySelector("button, [tabindex]")).focus();
  }
}

/** @param {string} value */
export function brief(value) {
  if (/^\[?\{/.test(value)) return "added";
  const plain = value.startsWith("[") ? bareList(value) || "none" : value;
  return plain.length > LONGEST_VALUE || plain.includes("\\n") ? "changed" : plain;
}

/** @param {string} list */
export function bareList(list) {
  return list.replace(/["[\]]/g, "").replace(/, ?/g, ", ");
}

/** The order of a list is not worth a change. @param {Control} control @param {string} value */
function spelling(control, value) {
  return control.kind === "list" ? String(JSON.parse(value).sort()) : value;
}
