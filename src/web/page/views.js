// The views: what each lets the designer choose, and the command that it then asks.

/** @import { Choice, Flag, Form } from "./api.js" */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} usual Its value until another is given.
 * @property {[group: string, value: string, label: string][]} [choices]
 * @property {string} [example] What an empty box shows.
 * @property {string} [resets] The field whose value no longer fits once this one is changed.
 */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} label
 * @property {string} about
 * @property {(form: Form, given: Values) => Field[]} fields
 * @property {(values: Values) => [command: string, flags: Values]} ask An empty flag is left out.
 * @property {string[]} [takes] Which of the session's `trials` and `seed` it takes, if not both.
 */

/** @typedef {Record<string, string | undefined>} Values */

const SWITCHES = ["meta"];

/** @type {Record<string, Choice[]>} */
const ENDINGS = {
  battle: [["win.a", "Side a wins"], ["win.b", "Side b wins"], ["draw", "A draw"]],
  check: [["success", "Success"], ["partial_failure", "Partial failure"], ["critical_failure", "Critical failure"]],
  infiltration: [["goal", "The goal"], ["loud", "Going loud"], ["retreat", "A retreat"], ["stalemate", "A stalemate"]],
  campaign: [["success", "Success"], ["failure", "Failure"], ["casualty", "A casualty"]],
};

/** @type {View} */
const RESULT = { id: "result", label: "Result", about: "", fields: () => [], ask: () => ["run", {}] };

/** @type {View[]} */
export const VIEWS = [
  RESULT,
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
    about: "Finds the values of one control that meet a goal.",
    fields(form, given) {
      /** @type {Choice[]} */
      const expected = form.expects ? [["expect", "What the file expects"]] : [];
      const aim = menu("figure", "Goal for", [...expected, ...plain(form.figures)]);
      const usual = form.expects ? "expect" : (form.mainFigure ?? "");
      const goal = (given.figure ?? usual) === "expect" ? [] : [{ name: "goal", label: "Should be", usual: "50%" }];
      return [...varied(form, given), { ...aim, usual }, ...goal, respend()];
    },
    ask: ({ path, range, figure, goal, respend }) => [
      "tune",
      { vary: `${path}=${range}`, goal: goal && `${figure}=${goal}`, respend },
    ],
  },
  {
    id: "league",
    label: "League",
    about: "Plays every unit that the scenario knows against every other.",
    fields: () => [box("size", "Units on each side", "1")],
    ask: (values) => ["league", values],
  },
  {
    id: "builds",
    label: "Builds",
    about: "Searches every legal build of a unit for the best.",
    fields: (form) => [
      menu("unit", "Unit", form.units),
      box("top", "Builds to list", "10"),
      menu("meta", "Against", [["", "This scenario"], ["yes", "A rival who builds too"]]),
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
    id: "tables",
    label: "Odds tables",
    about: "The exact odds of a roll, under this scenario's rules.",
    fields(_, { table = "check" }) {
      const tables = ["Check", "Opposed", "Successes", "Attack", "Morale"];
      return [
        menu("table", "Table", tables.map((name) => [name.toLowerCase(), name])),
        box("pools", "Dice", "1..12"),
        ...(["opposed", "attack"].includes(table) ? [box("against", "Against", "usual")] : []),
        box("dr", "DR", "usual"),
        ...(table === "attack" ? [] : [box("need", "Successes needed", "usual")]),
      ];
    },
    ask: ({ table, ...ranges }) => [`table ${table}`, ranges],
    takes: [],
  },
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
  const [command, own] = view.ask(values);
  const session = (view.takes ?? ["trials", "seed"]).map((name) => /** @type {const} */ ([name, options[name]]));
  /** @type {Flag[]} */
  const flags = [...Object.entries(own), ...session].flatMap(([name, value]) =>
    value ? [[name, SWITCHES.includes(name) ? null : value]] : [],
  );
  return { command, flags };
}

/** Which control to vary, and over what. @param {Form} form @param {Values} given @returns {Field[]} */
function varied({ cards }, given) {
  const controls = cards.flatMap((card) => card.controls);
  const usual = controls.find((control) => control.ends)?.path ?? "";
  const range = controls.find(({ path }) => path === (given.path ?? usual))?.range ?? "";
  /** @type {Field["choices"]} */
  const choices = cards.flatMap((card) =>
    card.controls.map(({ path, label }) => [card.section, path, `${card.title}: ${label}`]),
  );
  return [
    { name: "path", label: "Control", usual, choices, resets: "range" },
    { name: "range", label: "Values", usual: range, example: "2..6 or light,heavy" },
  ];
}

/** @param {Form} form */
function figure({ figures, mainFigure }) {
  const others = figures.filter((name) => name !== mainFigure);
  return menu("figure", "Figure", [["", mainFigure ?? "The main one"], ...plain(others)]);
}

function respend() {
  return menu("respend", "Points", [["", "As they are"], ["all", "Respent at best"]]);
}

/** @param {string} name @param {string} label @param {Choice[]} choices @returns {Field} */
function menu(name, label, choices) {
  return { name, label, usual: choices[0]?.[0] ?? "", choices: choices.map((choice) => ["", ...choice]) };
}

/** A box that is left to the command's default. @param {string} name @param {string} label @param {string} example */
function box(name, label, example) {
  return { name, label, usual: "", example };
}

/** @param {string[]} words @returns {Choice[]} */
function plain(words) {
  return words.map((word) => [word, word]);
}
