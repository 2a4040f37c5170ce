// The views of what goes into a rulebook.

/** @import { View } from "./views.js" */
import { box, faction, further, isBattle, menu, ranges, respend, scope } from "./fields.js";

const RUNGS = "Routine=90%,Hard=50%,Heroic=15%";
const rungs = () => ({ name: "ladder", label: "Difficulties", usual: RUNGS });
const typical = () => ({ name: "typical", label: "For a pool of", usual: "7" });

/** @type {View[]} */
export const PRINTING = [
  {
    id: "book",
    label: "Book",
    about: "The rulebook's odds, units, encounters and cards. “Download” has them as HTML, Markdown, LaTeX and Typst.",
    fields: (form) => [
      scope(),
      { ...rungs(), usual: "", example: RUNGS },
      typical(),
      ...(isBattle(form) ? [menu("party", "Encounter budgets", [["", "None"], ["yes", "For side a"]])] : []),
    ],
    ask: ({ typical, ...values }) => ["book", { ...values, typical: values.ladder?.includes("%") ? typical : "" }],
  },
  {
    id: "cards",
    label: "Cards",
    about: "A card for each unit. “Download” has a picture of each, and the whole report prints nine to a page.",
    fits: ({ roster }) => roster.length > 0,
    fields: () => [],
    ask: () => ["book", { sections: "cards" }],
    takes: [],
  },
  {
    id: "budget",
    label: "Budgets",
    about: "Finds how many points of enemies make a fight easy, fair or deadly for side a.",
    fits: isBattle,
    fields: (form, given) => [
      box("difficulty", "Difficulties", "Easy=95%,Fair=75%,Deadly=40%"),
      ...faction(form),
      ...further(form, given, ["2", "3"], "Rows for"),
      respend(),
    ],
    ask: ({ difficulty, faction, respend, ...rows }) => [
      "budget",
      { difficulty, faction, vary: ranges(rows), respend },
    ],
    takes: ["seed"],
  },
  {
    id: "tables",
    label: "Odds tables",
    about: "The exact odds of a roll, under this scenario's rules.",
    fields(_, { table = "check" }) {
      const tables = ["Check", "Opposed", "Successes", "Attack", "Morale", "Ladder"];
      const kind = menu("table", "Table", tables.map((name) => [name.toLowerCase(), name]));
      if (table === "ladder") return [kind, rungs(), typical(), box("pools", "Dice", "2..12")];
      return [
        kind,
        box("pools", "Dice", "1..12"),
        ...(["opposed", "attack"].includes(table) ? [box("against", "Against", "usual")] : []),
        box("dr", "DR", "usual"),
        ...(table === "attack" ? [] : [box("need", "Successes needed", "usual")]),
      ];
    },
    ask: ({ table, ...ranges }) => [`table ${table}`, ranges],
    takes: [],
  },
];
