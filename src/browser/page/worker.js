// Runs the engine off the page's thread. `host.rs` is its other half.

const TICK = 150;

/** @type {WebAssembly.Memory} */
let memory;
let handle = () => {};
/** @type {Uint8Array[]} */
let request = [];
/** @type {Uint8Array[]} */
let replies = [];
let told = 0;

/** @param {number} from @param {number} length */
const bytes = (from, length) => new Uint8Array(memory.buffer, from >>> 0, length);

/** @type {Record<string, (first: number, second: number) => unknown>} */
const host = {
  length: (part) => request[part]?.length ?? -1,
  copy: (part, to) => new Uint8Array(memory.buffer).set(request[part] ?? [], to >>> 0),
  reply: (from, length) => replies.push(bytes(from, length).slice()),
  tell: (from, length) => postMessage({ line: bytes(from, length).slice() }),
  is_due: () => performance.now() > told + TICK && Boolean((told = performance.now())),
};

/** Between requests, all that the engine knows is in its memory. So a copy of that carries it over.
 * @param {WebAssembly.Module} module @param {ArrayBuffer | undefined} snapshot */
function start(module, snapshot) {
  /** @type {Record<string, typeof host>} */
  const imports = { host };
  // plotters can measure text in a document, which no chart of ours asks of it.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] ??= () => {
      throw new Error(`The engine has no ${name}.`);
    };
  }
  const { exports } = new WebAssembly.Instance(module, imports);
  memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  handle = /** @type {() => void} */ (exports.handle);
  if (!snapshot) return;
  memory.grow((snapshot.byteLength - memory.buffer.byteLength) / 65536);
  new Uint8Array(memory.buffer).set(new Uint8Array(snapshot));
}

onmessage = ({ data }) => {
  if (data.module) return start(data.module, data.snapshot);
  [request, replies, told] = [data.parts, [], performance.now()];
  handle();
  const snapshot = memory.buffer.byteLength <= data.largestSnapshot ? memory.buffer.slice(0) : undefined;
  postMessage({ replies, snapshot }, { transfer: snapshot ? [snapshot] : [] });
};
