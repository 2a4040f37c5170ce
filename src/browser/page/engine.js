// The engine in a worker. It takes one request at a time, and is ended to cancel one.

import { Refusal, ownNotice } from "../../web/page/refusal.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {Map<string, Bytes>} Files By path. */

/** A larger memory takes too long to copy after each answer. */
const LARGEST_SNAPSHOT = 96 << 20;
/** Work that is no longer wanted gets this long to end by itself, which is cheaper than a new worker. */
const GRACE = 60;

/** @type {{ engine: string, worker: string, examples: [string, string][] }} */
export const parts = JSON.parse(document.getElementById("parts")?.textContent ?? "");
const script = URL.createObjectURL(new Blob([parts.worker], { type: "text/javascript" }));
const compiled = fetch(parts.engine)
  .then(({ body }) => body?.pipeThrough(new DecompressionStream("gzip")))
  .then((body) => WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } })))
  .catch(() => {
    throw new Refusal([ownNotice("this browser is too old for ifsim", "update it, or try another")]);
  });

export const encode = (/** @type {string} */ text) => /** @type {Bytes} */ (new TextEncoder().encode(text));
export const decode = (/** @type {Bytes | undefined} */ bytes) => new TextDecoder().decode(bytes);

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** Its memory after its last answer, with the searches that it need not repeat. @type {ArrayBuffer | undefined} */
  #snapshot;
  /** @type {Files | undefined} */
  #mounted;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {(string | Bytes)[]} request
   * @param {{ project?: { name: string, files: Files }, signal?: AbortSignal, hear?: (line: Bytes) => void }} [how]
   * @returns {Promise<Bytes[]>}
   */
  ask(request, { project, signal, hear } = {}) {
    const answer = this.#queue.then(async () => {
      signal?.throwIfAborted();
      if (project && project.files !== this.#mounted) {
        this.#mounted = project.files;
        await this.#send(["mount", project.name, ...[...project.files].flat()]);
      }
      signal?.throwIfAborted();
      return this.#send(request, signal, hear);
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** Its files are no longer those that it was given. */
  forget() {
    this.#mounted = undefined;
  }

  /** @param {(string | Bytes)[]} request @param {AbortSignal} [signal] @param {(line: Bytes) => void} [hear]
   * @returns {Promise<Bytes[]>} */
  async #send(request, signal, hear) {
    const worker = (this.#worker ??= await this.#start());
    return new Promise((resolve, reject) => {
      let isOver = false;
      const end = (/** @type {unknown} */ reason) => {
        if (isOver) return;
        worker.terminate();
        [this.#worker, this.#mounted] = [undefined, undefined];
        reject(reason);
      };
      signal?.addEventListener("abort", () => setTimeout(() => end(signal.reason), GRACE));
      worker.onerror = (event) => {
        event.preventDefault();
        const mend = "if it was a large study, the browser may have run out of memory: try a smaller one";
        end(new Refusal([ownNotice("ifsim failed at this", mend)]));
      };
      worker.onmessage = ({ data: { line, replies, snapshot } }) => {
        if (line) return hear?.(line);
        isOver = true;
        this.#snapshot = snapshot ?? this.#snapshot;
        const [refusal, ...rest] = replies;
        if (refusal.length) reject(new Refusal(JSON.parse(decode(refusal))));
        else resolve(rest);
      };
      const parts = request.map((part) => (typeof part === "string" ? encode(part) : part));
      worker.postMessage({ parts, largestSnapshot: hear ? LARGEST_SNAPSHOT : 0 });
    });
  }

  async #start() {
    const worker = new Worker(script);
    worker.postMessage({ module: await compiled, snapshot: this.#snapshot });
    return worker;
  }
}

/** The one for all that answers at once. */
export const desk = new Engine();

/** @param {Files} files */
export async function pack(files) {
  return (await desk.ask(["pack", ...[...files].flat()]))[0] ?? encode("");
}

/** @param {Bytes} zip @returns {Promise<Files>} */
export async function unpack(zip) {
  const parts = await desk.ask(["unpack", zip]);
  return new Map(parts.flatMap((bytes, at) => (at % 2 ? [[decode(parts[at - 1]), bytes]] : [])));
}
