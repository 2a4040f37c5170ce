// Stands in for the browser's folder picker, which no test can press: the page gets a handle on a real folder.

/** @import { BrowserContext } from "playwright-core" */
import { readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {[name: string, entry: Tree | { size: number, lastModified: number }][]} Tree */

/** @param {string} folder @returns {Tree} */
function tree(folder) {
  return readdirSync(folder).flatMap((name) => {
    const found = statSync(join(folder, name), { throwIfNoEntry: false });
    if (!found) return [];
    return [[name, found.isFile() ? { size: found.size, lastModified: found.mtimeMs } : tree(join(folder, name))]];
  });
}

function inThePage() {
  const { disk } = /** @type {{ disk: Function }} */ (/** @type {unknown} */ (window));
  class Folder {
    name = "scenarios";
    /** @param {string} path @param {Tree} [known] */
    constructor(path, known) {
      this.standsFor = path;
      this.known = known;
    }
    async *entries() {
      for (const [name, entry] of /** @type {Tree} */ (this.known ?? (await disk("tree")))) {
        const path = `${this.standsFor}/${name}`;
        const arrayBuffer = async () => Uint8Array.from(await disk("read", path), (it) => String(it).charCodeAt(0));
        yield [name, Array.isArray(entry) ? new Folder(path, entry) : { getFile: () => ({ ...entry, arrayBuffer }) }];
      }
    }
    getDirectoryHandle(/** @type {string} */ name) {
      return new Folder(`${this.standsFor}/${name}`);
    }
    getFileHandle(/** @type {string} */ name) {
      /** @type {number[]} */
      let held = [];
      const close = () => disk("write", `${this.standsFor}/${name}`, held);
      return { createWritable: () => ({ write: (/** @type {Uint8Array} */ bytes) => (held = [...bytes]), close }) };
    }
    removeEntry(/** @type {string} */ name) {
      return disk("remove", `${this.standsFor}/${name}`);
    }
    queryPermission() {
      return "granted";
    }
  }
  Object.assign(window, { showDirectoryPicker: async () => new Folder(".") });
  // The storage gives back only its fields.
  const plain = Object.getOwnPropertyDescriptor(IDBRequest.prototype, "result");
  Object.defineProperty(IDBRequest.prototype, "result", {
    get() {
      const result = plain?.get?.call(this);
      return result?.handle ? { handle: new Folder(".") } : result;
    },
  });
}

/** @param {BrowserContext} context @param {string} folder */
export async function lend(context, folder) {
  await context.exposeFunction("disk", (act = "", path = "", /** @type {number[]} */ bytes = []) => {
    if (act === "write") return writeFileSync(join(folder, path), Uint8Array.from(bytes));
    if (act === "remove") return rmSync(join(folder, path));
    return act === "read" ? readFileSync(join(folder, path), "latin1") : tree(folder);
  });
  await context.addInitScript(inThePage);
}
