// The controls of one side, unit, item or group of rules. A card is kept from one change to the next,
// so that a slider stays under the finger.

/** @import { Budget, Card } from "./api.js" */
import { go } from "./address.js";
import { changed } from "./changes.js";
import { controlRow } from "./control.js";
import { arrange, fill, make, options } from "./dom.js";
import { notice, prose } from "./notices.js";

/** @param {Card} first */
export function cardBox(first) {
  const summary = make("summary");
  const body = make("div", { className: "rows" });
  const element = make("details", { className: "card box" }, summary, body);
  Object.assign(element.dataset, { card: first.path, section: first.section });
  const breaches = make("div", { className: "breaches" });
  const recruit = make("select", { className: "recruit", ariaLabel: `Add a unit to side ${first.path}` });
  recruit.onchange = () => go({ changes: changed(recruit.value, "1") });
  /** @type {Map<string, ReturnType<typeof controlRow>>} By all that a row is made from. */
  let rows = new Map();

  return {
    element,
    /** @param {Card} card @param {boolean} isLatest Older values must not push a slider back. */
    show(card, isLatest) {
      const note = card.note && make("small", {}, ...prose(card.note));
      fill(summary, make("span", { className: "title" }, make("b", {}, card.title), note), verdict(card));
      fill(breaches, ...card.breaches.map((breach) => notice({ ...breach, source: "" })));
      fill(recruit, ...options([["", "Add a unit…"], ...card.recruits]));

      const [earlier, hadFocus] = [rows, body.contains(document.activeElement)];
      rows = new Map();
      const children = card.controls.flatMap((control) => {
        const key = JSON.stringify([control.path, control.label, control.unchanged, control.choices]);
        const row = earlier.get(key) ?? controlRow(control, card.path.length > 1 ? card.title : card.note);
        rows.set(key, row);
        if (isLatest || !earlier.has(key)) row.show(control.value);
        return [...card.budgets.filter((budget) => budget.first === control.path).map(meter), row.element];
      });
      const afterCounts = children.findLastIndex((row) => row.dataset.path?.startsWith(`${card.path}.units.`)) + 1;
      arrange(body, [
        ...children.slice(0, afterCounts),
        ...(card.recruits.length ? [recruit] : []),
        ...children.slice(afterCounts),
        breaches,
      ]);
      if (hadFocus && !body.contains(document.activeElement)) summary.focus();
    },
  };
}

/** @param {Card} card */
function verdict({ budgets, breaches }) {
  if (breaches.some((breach) => breach.severe)) return make("span", { className: "badge bad" }, "Illegal");
  const left = budgets.reduce((sum, { points, spent }) => sum + points - spent, 0);
  if (left) return make("span", { className: "badge wary" }, `${left} unspent`);
  return budgets.length > 0 && make("span", { className: "badge good" }, "Legal");
}

/** @param {Budget} budget */
function meter({ name, points, spent }) {
  const left = points - spent;
  const [tone, words] = left < 0 ? ["bad", `${-left} over`] : [left ? "wary" : "", `${left} left`];
  return make(
    "div",
    { className: "budget" },
    make("b", {}, name),
    make("span", {}, `${spent} of ${points} points`),
    make("span", { className: `badge ${tone}` }, words),
  );
}
