// The two rows of tabs: the designer's questions, and the views that answer the chosen one.

/** @import { Form } from "./types.js" */
import { current, go } from "./address.js";
import { find } from "./dom.js";
import { tabs } from "./tabs.js";
import { GROUPS, viewOf } from "./views.js";

/** @type {Form | null} */
let form = null;
/** The view that each question was left at. @type {Map<string, string>} */
const latest = new Map();

const questions = tabs(
  find("div", "questions"),
  GROUPS.map(([asked]) => [asked, asked]),
  (asked) => {
    const own = GROUPS.find(([other]) => other === asked)?.[1] ?? [];
    go({ view: [latest.get(asked), ...own].find((id) => id && fits(id)) });
  },
);
const views = tabs(
  find("div", "views"),
  GROUPS.flatMap(([, ids]) => ids).map((id) => [id, viewOf(id).label]),
  (view) => go({ view }),
);

find("button", "skip").onclick = () => questions.buttons.find((button) => button.tabIndex === 0)?.focus();

/** @param {Form | null} [shown] Left out, it is the form of last time. */
export function showNavigation(shown = form) {
  form = shown;
  const { id } = viewOf(current().view);
  const [asked = "", own = []] = GROUPS.find(([, ids]) => ids.includes(id)) ?? [];
  latest.set(asked, id);
  for (const button of views.buttons) {
    button.hidden = button.value !== id && !(own.includes(button.value) && fits(button.value));
  }
  questions.select(asked);
  views.select(id);
}

/** @param {string} id */
function fits(id) {
  return !form || (viewOf(id).fits?.(form) ?? true);
}
