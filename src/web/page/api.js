// The requests to the workbench.

/** @import { Event, Question, Routes } from "./types.js" */
import { post } from "./transport.js";

/**
 * @template {keyof Routes} R
 * @param {R} route @param {Routes[R][0]} request @param {AbortSignal} [signal]
 * @returns {Promise<Routes[R][1]>}
 */
export async function call(route, request, signal) {
  return (await post(route, JSON.stringify(request), signal)).json();
}

/** The signal stops the work too.
 * @param {Question} query @param {AbortSignal} signal @returns {AsyncGenerator<Event>} */
export async function* ask(query, signal) {
  const { body } = await post("ask", JSON.stringify(query), signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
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
