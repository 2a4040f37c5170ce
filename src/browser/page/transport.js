// How the page's requests get to the engine in `ifsim.html`. It takes the place of the server's transport.

/** @import { Bytes } from "./engine.js" */
import { Engine, decode, desk } from "./engine.js";
import { project, refresh, write } from "./project.js";

/** What starts the part of the address that holds the session. A static host is not told of it. */
export const mark = () => "#";

const studies = new Engine();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {string} route @param {string} body @param {AbortSignal} [signal] */
export async function post(route, body, signal) {
  if (route === "ask") return new Response(answer(body, signal));
  // A write must be stored before the next request reads the files.
  const reply = queue.then(() => (signal?.throwIfAborted(), call(route, body)));
  queue = reply.catch(() => {});
  return new Response(await reply);
}

/** @param {string} route @param {string} body @returns {Promise<Bytes | undefined>} */
async function call(route, body) {
  await refresh();
  const [reply, ...written] = await desk.ask(["call", route, body], { project });
  if (written.length === 0) return reply;
  desk.forget();
  /** @type {[string, Bytes | null][]} */
  const changes = written.flatMap((bytes, at) =>
    at % 3 === 2 ? [[decode(written[at - 2]), written[at - 1]?.[0] ? bytes : null]] : [],
  );
  return (await write(changes)) ? reply : call(route, body);
}

/** @param {string} question @param {AbortSignal} [signal] */
function answer(question, signal) {
  return new ReadableStream({
    async start(lines) {
      signal?.addEventListener("abort", () => lines.error(signal.reason));
      await refresh();
      const hear = (/** @type {Bytes} */ line) => signal?.aborted || lines.enqueue(line);
      studies.ask(["ask", question], { project, signal, hear }).then(
        () => signal?.aborted || lines.close(),
        (error) => lines.error(error),
      );
    },
  });
}

/** Makes a link fetch one of an answer's files. @param {HTMLAnchorElement} anchor @param {string} url */
export function offer(anchor, url) {
  anchor.href = "#download";
  anchor.onclick = async (event) => {
    event.preventDefault();
    const [name, bytes] = await studies.ask(["download", url]);
    if (bytes) save(decode(name), bytes);
  };
  return anchor;
}

/** @param {string} name @param {Bytes} bytes */
export function save(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
