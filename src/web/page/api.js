// The requests to the server, and the shapes of its answers.

/**
 * @typedef {[value: string, label: string]} Choice
 * @typedef {[name: string, value: string | null]} Flag
 * @typedef {{ file?: string, set?: string[], command?: string, flags?: Flag[], name?: string }} Query
 * @typedef {{ severe: boolean, message: string, mend: string, source: string }} Notice
 * @typedef {{ file: string, name: string, kind: string | null, blurb: string }} Entry
 * @typedef {{ name: string, scenarios: Entry[], partial: boolean }} Folder
 * @typedef {{ name: string, points: number, spent: number, first: string }} Budget
 * @typedef {{ value: number, text: string }} Reading
 * @typedef {{ figures: Figure[], trials: string, legal: boolean, stalemate: string }} Scoreboard
 * @typedef {{ name: string, label: string, url: string }} Download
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
 * @property {[number, number]} [ends] Of its slider.
 * @property {Choice[]} [choices]
 */

/**
 * @typedef {object} Card
 * @property {string} path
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
 * @property {string[]} figures
 * @property {Choice[]} units Those that take part.
 * @property {Card[]} cards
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
 * @property {{ html: string, files: Download[] }} [report]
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

/** @param {Query} query @returns {Promise<{ file: string }>} */
export async function save(query) {
  return (await post("save", query)).json();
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
  const response = await fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify(query), signal });
  if (!response.ok) throw new Refusal((await response.json()).notices);
  return response;
}
