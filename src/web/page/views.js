// The views: what each lets the designer choose, and the command that it then asks.

/** @import { Choice } from "./dom.js" */
/** @import { Form, Question } from "./types.js" */
/** @import { Field, Values } from "./fields.js" */
import { box, earlier, faction, figure, isBattle, menu, ranges, respend, rival, scope, some } from "./fields.js";
import { tuned, varied } from "./fields.js";
import { PRINTING } from "./printing.js";

/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} label
 * @property {string} about
 * @property {(form: Form) => boolean} [fits] Whether it is for a scenario, if it is not for all.
 * @property {(form: Form, given: Values) => Field[]} fields
 * @property {(values: Values) => [command: string, flags: Values]} ask An empty flag is left out.
 * @property {string[]} [takes] Which of the session's `trials` and `seed` it takes, if not both.
 */

/** The flags that take no value, and what they are sent with. @type {Record<string, string | null>} */
const SWITCHES = { meta: null, items: null, gear: "" };

/** The figures that are no chances. */
const AVERAGES = /^(rounds|survivors|damage|points|health|monitor|boxes|sensor_boxes|support_dice|successes|net_hits)/;

/** The views, by the designer's question. @type {[question: string, ids: string[]][]} */
export const GROUPS = [
  ["How does it go?", ["result", "map", "trace"]],
  ["What balances it?", ["sweep", "tune", "balance", "sensitivity", "compare"]],
  ["What is strong?", ["league", "builds", "worth", "price", "army"]],
  ["Does it hold up?", ["test", "tactics"]],
  ["What to print?", ["tables", "budget", "cards", "book"]],
];

/** @type {Record<string, Choice[]>} */
const ENDINGS = {
  battle: [["win.a", "Side a wins"], ["win.b", "Side b wins"], ["draw", "A draw"]],
  check: [["success", "Success"], ["partial_failure", "Partial failure"], ["critical_failure", "Critical failure"]],
  infiltration: [["goal", "The goal"], ["loud", "Going loud"], ["retreat", "A retreat"], ["stalemate", "A stalemate"]],
  campaign: [["success", "Success"], ["failure", "Failure"], ["casualty", "A casualty"]],
};

/** @param {Form} form */
const points = ({ enemyCost }) => ({ ...box("points", "Points", ""), usual: enemyCost ?? "100" });

/** @type {View} */
const RESULT = { id: "result", label: "Result", about: "", fields: () => [], ask: () => ["run", {}] };

/** @type {View[]} */
const VIEWS = [
  RESULT,
  { ...RESULT, id: "map", label: "Map", fits: ({ maps }) => maps.length > 0 },
  {
    id: "sweep",
    label: "Sweep",
    about: "Plays the scenario at each value of one control, and draws the curve.",
    fields: (form, given) => [...varied(form, given), figure(form), respend()],
    ask: ({ path, range, figure, respend }) => ["sweep", { vary: `${path}=${range}`, figure, respend }],
  },
  {
    id: "tune",
    label: "Tune",
    about: "Finds the least change that meets a goal.",
    fields(form, given) {
      /** @type {Choice[]} */
      const expected = form.expects ? [["expect", "The expectations"]] : [];
      const aim = menu("figure", "Goal for", [...expected, ...form.figures]);
      const usual = form.expects ? "expect" : (form.mainFigure ?? "");
      const chosen = given.figure ?? usual;
      const [value, range] = AVERAGES.test(chosen) ? ["5", "3..6"] : ["50%", "40%..60%"];
      const hint = `A goal is one value like ${value}, or a range like ${range}.`;
      const goal = chosen === "expect" ? [] : [{ name: "goal", label: "Should be", usual: value, hint }];
      const aims = [{ ...aim, usual, resets: "goal" }, ...(goal.length ? goal : [scope()])];
      return [...tuned(form, given), ...aims, respend()];
    },
    ask: ({ figure, goal, respend, all, ...rest }) => [
      "tune",
      { vary: ranges(rest), goal: goal && `${figure}=${goal}`, respend, all },
    ],
  },
  {
    id: "balance",
    label: "Balance",
    about: "Finds the nearest costs under which the factions are even, and every unit is worth fielding.",
    fits: isBattle,
    fields: (form) => [
      { ...points(form), usual: String(Number(Number(points(form).usual).toPrecision(2))) },
      { ...some(form), name: "keep", label: "Keep the cost of" },
    ],
    ask: (values) => ["balance", values],
  },
  {
    id: "league",
    label: "League",
    about: "Plays every unit that the scenario knows against every other.",
    fields: (form) => [box("size", "Units on each side", "1"), some(form)],
    ask: (values) => ["league", values],
  },
  {
    id: "builds",
    label: "Builds",
    about: "Searches every legal build of a unit for the best.",
    fields: (form) => [
      menu("unit", "Unit", form.units),
      box("top", "Builds to list", "10"),
      rival(),
      menu("gear", "Gear", [["", "As it is"], ["yes", "Chosen too"]]),
    ],
    ask: (values) => ["builds", values],
  },
  {
    id: "sensitivity",
    label: "Sensitivity",
    about: "Moves each value by one step, to find those that the result leans on.",
    fields: (form) => [figure(form), menu("unit", "Values of", [["", "Everything"], ...form.units])],
    ask: (values) => ["sensitivity", values],
  },
  {
    id: "compare",
    label: "Compare",
    about: "Shows what your changes do, to this scenario or to every one in the folder, or how two versions differ.",
    fields: (_, { before }) => (before ? [earlier()] : [scope(), earlier(), respend()]),
    ask: (values) => ["compare", values],
  },
  {
    id: "worth",
    label: "Worth",
    about: "Ranks the gear and the abilities in this scenario by what each adds.",
    fits: ({ units }) => units.length > 0,
    fields: () => [],
    ask: () => ["worth", {}],
  },
  {
    id: "price",
    label: "Price",
    about: "Works out point costs for army lists, from the cost of one unit.",
    fields: (form, { unit = form.roster[0]?.[0] ?? "" }) => [
      { ...menu("unit", "Unit", form.roster), resets: "cost" },
      { ...box("cost", "Its cost", ""), usual: new Map(form.costs).get(unit) ?? "10" },
      menu("items", "Costs of", [["", "Units"], ["yes", "Gear and abilities"]]),
      some(form),
    ],
    ask: ({ unit, cost, units, items }) => [
      "price",
      { anchor: `${unit}=${cost}`, items, units: units && [...new Set([unit, ...units.split(",")])].join() },
    ],
  },
  {
    id: "army",
    label: "Army",
    about: "Finds the best list that side a can field for so many points. Its units need a cost.",
    fits: isBattle,
    fields: (form) => [points(form), ...faction(form), rival(), some(form)],
    ask: (values) => ["army", values],
  },
  {
    id: "test",
    label: "Test",
    about: "Checks that scenarios meet their expectations.",
    fields: () => [scope()],
    ask: (values) => ["test", values],
  },
  {
    id: "tactics",
    label: "Tactics",
    about: "Shows how much it matters that the sides play simply, sensibly or smart, and how they then play.",
    fits: (form) => form.maps.length > 0,
    fields: () => [],
    ask: () => ["tactics", {}],
  },
  ...PRINTING,
  {
    id: "trace",
    label: "Trace",
    about: "Tells one trial, die by die. Each seed tells another.",
    fields: (form) => [menu("until", "Ending", [["", "Any"], ...(ENDINGS[form.kind ?? ""] ?? [])])],
    ask: (values) => ["trace", values],
    takes: ["seed"],
  },
];

/** @param {string} id */
export function viewOf(id) {
  return VIEWS.find((view) => view.id === id) ?? RESULT;
}

/** A view's fields and their values, given the options in the address.
 * @param {View} view @param {Form | null} form @param {Values} options */
export function filled(view, form, options) {
  const own = Object.entries(options).filter(([key, value]) => value && key.startsWith(`${view.id}.`));
  const given = Object.fromEntries(own.map(([key, value]) => [key.slice(view.id.length + 1), value]));
  const fields = form ? view.fields(form, given) : [];
  return fields.map((field) => ({ ...field, value: given[field.name] ?? field.usual }));
}

/** @param {View} view @param {Form | null} form @param {Values} options */
export function question(view, form, options) {
  const values = Object.fromEntries(filled(view, form, options).map(({ name, value }) => [name, value]));
  const [command, { all, ...own }] = view.ask(values);
  const session = (view.takes ?? ["trials", "seed"]).map((name) => /** @type {const} */ ([name, options[name]]));
  /** @type {Question["flags"]} */
  const flags = [];
  for (const [name, lines] of [...Object.entries(own), ...session]) {
    const all = lines ? lines.split("\n") : [];
    all.forEach((line) => flags.push([name, name in SWITCHES ? (SWITCHES[name] ?? null) : line]));
  }
  return { command, flags, all: Boolean(all) };
}
