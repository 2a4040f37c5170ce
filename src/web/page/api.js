// The requests to the server, and the shapes of its answers.

import { withToken } from "./token.js";

/**
 * @typedef {[value: string, label: string]} Choice
 * @typedef {[name: string, value: string | null]} Flag
 * @typedef {{ severe: boolean, message: string, mend: string, source: string } & Whereabouts} Notice
 * @typedef {{ file?: string | null, path?: string | null, label?: string | null }} Whereabouts
 * @typedef {{ path: string, stage: string, rows: string[] | null }} Battlefield
 * @typedef {{ file: string, name: string, kind: string | null, blurb: string }} Entry
 * @typedef {{ name: string, scenarios: Entry[], partial: boolean } & Others} Folder
 * @typedef {{ libraries: string[], removed: string[], kinds: string[] }} Others
 * @typedef {{ name: string, points: number, spent: number, first: string }} Budget
 * @typedef {{ value: number, text: string }} Reading
 * @typedef {{ figures: Figure[], trials: string, legal: boolean, stalemate: string, heat: number[][][] }} Scoreboard
 * @typedef {{ name: string, label: string, labelledUrl: string }} Download
 * @typedef {{ caption: string, parts: number, Markdown: string, LaTeX: string, Cells: string }} Pasted
 * @typedef {{ label: string, set: Choice[], unset: string[] }} Suggestion All changes, once it is taken.
 * @typedef {{ file: string, undo: string, rows?: string[], exists?: boolean, overrides?: Override[] }} Written
 * @typedef {{ file: string, path: string, own: string, sheet: string }} Override
 * @typedef {{ file: string, paths: string[] }} Planned
 * @typedef {{ files: Planned[], others: string[], here: boolean, stamp: string }} Plan
 */

/**
 * @typedef {object} Query `query.rs` says what each is for.
 * @property {string} [file]
 * @property {string[]} [set]
 * @property {string[]} [unset]
 * @property {string} [command]
 * @property {Flag[]} [flags]
 * @property {boolean} [all]
 * @property {string} [path]
 * @property {string} [name]
 * @property {string} [kind]
 * @property {boolean} [here]
 * @property {string} [stamp]
 * @property {string} [content]
 * @property {number} [paces]
 * @property {[number, number]} [square]
 */

/**
 * @typedef {object} Offer What can be added.
 * @property {string} path
 * @property {string} label
 * @property {string} help
 * @property {string} [group]
 * @property {boolean} [asks] It needs a name.
 * @property {string | null} [value] What it starts as, unless that is left to the server.
 */

/**
 * @typedef {object} Control
 * @property {"number" | "flag" | "choice" | "list" | "text"} kind
 * @property {string} path
 * @property {string} label
 * @property {string} help
 * @property {string | null} origin Only a rule's setting has one.
 * @property {string} value A list's is JSON.
 * @property {string} unchanged
 * @property {boolean} inherits Its unit is like another, and has it from that one.
 * @property {string} range What a sweep of it tries.
 * @property {boolean} isOptional
 * @property {boolean} isRemovable
 * @property {boolean} [isList] Of texts or numbers that are typed.
 * @property {string} absent What it stands for without a value.
 * @property {number} scope Which of the form's `names` its formula may use.
 * @property {string | null} error
 * @property {[number, number]} [ends] Of its slider.
 * @property {Choice[]} [choices]
 */

/**
 * @typedef {object} Card
 * @property {string} path
 * @property {string} parent The path of the card that it lies in, if any.
 * @property {string} owner Its title in full.
 * @property {string | null} sentence What an item or a condition does.
 * @property {Offer[]} offers
 * @property {string[]} actions
 * @property {boolean} counts Whether it fields units.
 * @property {string} section
 * @property {string} title
 * @property {string} note
 * @property {Control[]} controls
 * @property {Choice[]} recruits The path of the count of each unit that a side could add.
 * @property {Budget[]} budgets
 * @property {Notice[]} breaches
 */

/**
 * @typedef {object} Form
 * @property {string} name
 * @property {string | null} kind
 * @property {number} trials
 * @property {string} seed
 * @property {boolean} expects
 * @property {string | null} mainFigure
 * @property {Choice[]} figureChoices
 * @property {Choice[]} units Those that take part.
 * @property {Choice[]} roster All units.
 * @property {Choice[]} costs
 * @property {string | null} enemyCost
 * @property {Card[]} cards
 * @property {Offer[]} offers Each one's group is its section.
 * @property {string[][]} names
 * @property {string[]} includes
 * @property {Battlefield[]} maps
 */

/**
 * @typedef {object} Figure
 * @property {string} name
 * @property {string} label
 * @property {string | null} ink Only a way to end has one.
 * @property {Reading} now
 * @property {Reading | null} before
 * @property {{ text: string, sign: number } | null} difference Its sign is 0 where it may be noise.
 */

/**
 * @typedef {object} Event One line of an answer, which has one of these.
 * @property {string} [command]
 * @property {Notice[]} [notices]
 * @property {Scoreboard} [scoreboard]
 * @property {{ done: number, planned: number, trials: number }} [progress]
 * @property {Suggestion[]} [suggestions]
 * @property {{ html: string, files: Download[], tables: Pasted[] }} [report]
 * @property {boolean} [done] The last, which says whether there was an answer.
 */

export class Refusal extends Error {
  /** @param {Notice[]} notices */
  constructor(notices) {
    super(notices[0]?.message);
    this.notices = notices;
  }
}

/** Why a request failed. @param {unknown} error @returns {Notice[]} */
export function reasons(error) {
  if (error instanceof Refusal) return error.notices;
  return [{ severe: true, message: "the workbench did not answer", mend: String(error), source: "" }];
}

/** @returns {Promise<{ id: string }>} */
export async function id() {
  return (await post("id", {})).json();
}

/** @returns {Promise<Folder>} */
export async function folder() {
  return (await post("folder", {})).json();
}

/** @param {Query} query @param {AbortSignal} signal @returns {Promise<{ stamp: string, form: Form | null }>} */
export async function form(query, signal) {
  return (await post("form", query, signal)).json();
}

/** @param {string} file @returns {Promise<{ stamp: string }>} */
export async function stamp(file) {
  return (await post("stamp", { file })).json();
}

/** @param {Query} query @returns {Promise<{ set: Choice[], unset: string[], path: string }>} */
export async function edit(query) {
  return (await post("edit", query)).json();
}

/** @param {Query} query @returns {Promise<{ covers: (string | null)[] }>} */
export async function sight(query) {
  return (await post("sight", query)).json();
}

/** @param {Query} query @returns {Promise<Plan>} */
export async function plan(query) {
  return (await post("plan", query)).json();
}

/** @param {"write" | "save" | "file" | "import" | "undo"} route @param {Query} query @returns {Promise<Written>} */
export async function write(route, query) {
  return (await post(route, query)).json();
}

/** The signal stops the server's work too.
 * @param {Query} query @param {AbortSignal} signal @returns {AsyncGenerator<Event>} */
export async function* ask(query, signal) {
  const reader = (await post("ask", query, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      yield JSON.parse(line);
    }
  }
}

/** @param {string} name @param {Query} query @param {AbortSignal} [signal] */
async function post(name, query, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(withToken(`api/${name}`), { method: "POST", headers, body: JSON.stringify(query), signal });
  if (!response.ok) throw new Refusal((await response.json()).notices);
  return response;
}
