// The requests to the server.

/** @import { Event, Notice, Question, Routes } from "./types.js" */
import { withToken } from "./token.js";

export class Refusal extends Error {
  /** @param {Notice[]} notices */
  constructor(notices) {
    super(notices[0]?.message);
    this.notices = notices;
  }
}

/** A notice of the page's own. @param {string} message @param {string} mend @returns {Notice} */
export function ownNotice(message, mend, severe = true) {
  return { severe, message, mend, source: "", file: null, path: null, label: null, heading: null };
}

/** Why a request failed. @param {unknown} error */
export function reasons(error) {
  return error instanceof Refusal ? error.notices : [ownNotice("the workbench did not answer", String(error))];
}

/**
 * @template {keyof Routes} R
 * @param {R} route @param {Routes[R][0]} request @param {AbortSignal} [signal]
 * @returns {Promise<Routes[R][1]>}
 */
export async function call(route, request, signal) {
  return (await post(route, request, signal)).json();
}

/** The signal stops the server's work too.
 * @param {Question} query @param {AbortSignal} signal @returns {AsyncGenerator<Event>} */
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

/** @param {string} name @param {object} query @param {AbortSignal} [signal] */
async function post(name, query, signal) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(query);
  const response = await fetch(withToken(`api/${name}`), { method: "POST", headers, body, signal });
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}
