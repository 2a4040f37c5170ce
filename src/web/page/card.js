// The controls of one side, unit, item or group of rules. A card is kept from one change to the next,
// so that a slider stays under the finger.

/** @import { Budget, Card, Control, Form, Offer } from "./types.js" */
import { current, go } from "./address.js";
import { moveUp } from "./campaign.js";
import { changed } from "./changes.js";
import { controlRow } from "./control.js";
import { actOnChoice, arrange, button, fill, groupedOptions, make, options, refill } from "./dom.js";
import { LONG_MENU, finder } from "./finder.js";
import { holdersRow } from "./holders.js";
import { notice, prose } from "./notices.js";
import { accept, act, recruitNew } from "./things.js";

const NEW_UNIT = "new";
/** The keys that are added most, which a long menu has first. */
const LIKELY = /\.(cost|faction|description|weapon|modifiers|triggers|actions|if|uses|attack|defense|damage|heal)$/;

/** @param {Card} first */
export function cardBox(first) {
  let card = first;
  const summary = make("summary");
  const body = make("div", { className: "rows" });
  const element = make("details", { className: "card box" }, summary, body);
  Object.assign(element.dataset, { card: first.path, section: first.section });
  const [breaches, sentences] = [make("div", { className: "breaches" }), make("div", { className: "sentences" })];
  const holders = holdersRow();
  const recruit = actOnChoice(make("select", { className: "recruit" }), (path) => {
    if (path === NEW_UNIT) recruitNew(card.path);
    else go({ changes: changed(path, "1") });
  });
  const more = actOnChoice(make("select", { className: "recruit" }), (path) => {
    card.offers.filter((offer) => offer.path === path).forEach(accept);
  });
  const find = finder(more, "Find what can be added");
  const actions = [
    button("Move up", () => moveUp(card.path), "link"),
    button("Rename", () => act("rename", card), "link"),
    button("Copy", () => act("copy", card), "link"),
    button("Remove", () => act("remove", card), "link remove"),
  ];
  const foot = make("div", { className: "foot" });
  /** @type {Map<string, ReturnType<typeof controlRow>>} By all that a row is made from. */
  let rows = new Map();

  return {
    element,
    /** @param {Card} now @param {Form} form @param {Element[]} inner The cards within it.
     * @param {boolean} isLatest Older values must not push a slider back. */
    show(now, form, inner, isLatest) {
      card = withZeroes(now, card);
      const note = card.note && make("small", {}, ...prose(card.note));
      fill(summary, make("span", { className: "title" }, make("b", {}, card.title), note), verdict(card));
      fill(breaches, ...card.breaches.map((breach) => notice({ ...breach, source: "", file: null, label: null })));
      fill(sentences, card.sentence);
      holders.show(card, form, isLatest);
      refill(recruit, card.recruits, () => options([["", "Add a unit…"], ...card.recruits, [NEW_UNIT, "A new unit…"]]));
      refill(more, card.offers, () => groupedOptions([["", "", "Add…"], ...offered(card.offers)]));
      recruit.ariaLabel = `Add a unit to ${card.owner.replace(/^Side/, "side")}`;
      [more.ariaLabel, more.hidden] = [`Add to ${card.owner}`, card.offers.length === 0];
      actions.forEach((action) => (action.ariaLabel = `${action.textContent} ${card.owner}`));
      find.hidden = card.offers.length <= LONG_MENU;
      const possible = actions.filter((action) => card.actions.includes(action.textContent.toLowerCase()));
      arrange(foot, [more, find, ...possible]);

      const [earlier, hadFocus] = [rows, body.contains(document.activeElement)];
      rows = new Map();
      const children = card.controls.flatMap((control) => {
        const { path, label, unchanged, choices } = control;
        const key = JSON.stringify([path, card.owner, label, unchanged, choices]);
        const row = earlier.get(key) ?? controlRow({ ...control }, card.owner);
        rows.set(key, row);
        if (isLatest || !earlier.has(key)) row.show(control);
        return [...card.budgets.filter((budget) => budget.first === path).map(meter), row.element];
      });
      const afterCounts = children.findLastIndex((row) => row.dataset.path?.startsWith(`${card.path}.units.`)) + 1;
      const counts = [...children.slice(0, afterCounts), ...(card.counts ? [recruit] : [])];
      arrange(body, [sentences, holders.element, ...counts, ...children.slice(afterCounts), breaches, ...inner, foot]);
      if (hadFocus && !body.contains(document.activeElement)) summary.focus();
    },
  };
}

/** A count that was added and then brought back to 0 is no change any more, but keeps its row.
 * @param {Card} card @param {Card} earlier @returns {Card} */
function withZeroes(card, earlier) {
  const isZeroed = (/** @type {Control} */ { path, unchanged }) =>
    unchanged === "0" && card.recruits.some(([absent]) => absent === path) && !current().unset.includes(path);
  const controls = [...card.controls];
  for (const [at, control] of earlier.controls.entries()) {
    if (isZeroed(control)) controls.splice(at, 0, { ...control, value: "0", isRemovable: false });
  }
  return { ...card, controls };
}

/** @param {Offer[]} offers @returns {[string, string, string][]} */
function offered(offers) {
  const isLikely = (/** @type {Offer} */ { group, path }) => !group && offers.length > LONG_MENU && LIKELY.test(path);
  const sorted = [...offers.filter(isLikely), ...offers.filter((offer) => !isLikely(offer))];
  const rest = offers.some(isLikely) ? "More" : "";
  return sorted.map((it) => [isLikely(it) ? "" : it.group || rest, it.path, it.asks ? `${it.label}…` : it.label]);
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
