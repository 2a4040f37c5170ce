// The project that this tab has open, and where it is kept.

/** @import { Bytes, Files } from "./engine.js" */
import { Refusal, ownNotice } from "../../web/page/refusal.js";
import { encode, parts, unpack } from "./engine.js";
import { isWanted, readFolder, writeFolder } from "./folder.js";
import { add, hasStorage, load, store, versionOf } from "./storage.js";

const KEY = "ifsim.project";
export const EXAMPLES = "Examples";
const FIRST_EXAMPLE = "duel.toml";

export const project = {
  name: sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? EXAMPLES,
  /** Another map whenever they change. @type {Files} */
  files: new Map(),
  version: "",
  /** @type {FileSystemDirectoryHandle | undefined} */
  handle: undefined,
  /** It has changes that only this tab holds. */
  isUnkept: false,
  /** Why the link that led here could not be opened. @type {unknown} */
  failure: null,
};

/** @returns {Files} */
export function examples() {
  return new Map(parts.examples.map(([path, text]) => [path, encode(text)]));
}

/** Loads the page again, on another project. @param {string} name */
export function switchTo(name) {
  sessionStorage.setItem(KEY, name);
  localStorage.setItem(KEY, name);
  history.pushState(null, "", `${location.pathname}#view=result`);
  location.reload();
}

/** Takes up what another tab or program has written. */
export async function refresh() {
  if (project.handle) {
    const [files, version] = await readFolder(project.handle, project.version).catch((error) => {
      const mend = error.name === "NotAllowedError" ? "press “Allow it”" : "open it again from the Project menu";
      throw error instanceof Refusal ? error : new Refusal([ownNotice(`cannot read the folder: ${mend}`, "")]);
    });
    Object.assign(project, { files: files ?? project.files, version });
  } else if (hasStorage && (await versionOf(project.name)) !== project.version) {
    // If it was removed in another tab, the next write stores it again.
    const [stored, version] = await load(project.name);
    Object.assign(project, stored, { version });
  }
}

/** Says whether it could, or else another tab has written meanwhile. @param {[string, Bytes | null][]} changes */
export async function write(changes) {
  const files = new Map(project.files);
  changes.forEach(([path, bytes]) => (bytes ? files.set(path, bytes) : files.delete(path)));
  try {
    if (project.handle) {
      if ((await readFolder(project.handle, project.version))[0]) return false;
      await writeFolder(project.handle, changes);
    }
    const version = project.handle ? "" : await store(project.name, { files }, project.version);
    if (version === null) return false;
    Object.assign(project, { files, version: hasStorage ? version : "", isUnkept: !hasStorage });
  } catch (error) {
    throw unkept(error);
  }
  // A browser that is short of room may otherwise clear it.
  void navigator.storage?.persist?.();
  return true;
}

/** @param {unknown} error */
export function unkept(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const message = `nothing was saved: ${isFull ? "there is no room left" : "the browser would not write it"}`;
  return new Refusal([ownNotice(message, "your changes are still on the page: make room, and try again")]);
}

/** Less what is no part of a project, and any folder that holds all the rest. @param {Files} files @returns {Files} */
export function tidied(files) {
  const wanted = [...files].filter(([path]) => isWanted(path));
  const top = /^[^/]+\//.exec(wanted[0]?.[0] ?? "")?.[0] ?? "";
  const cut = wanted.every(([path]) => path.startsWith(top)) ? top.length : 0;
  return new Map(wanted.map(([path, bytes]) => [path.slice(cut), bytes]));
}

/** What a link holds becomes a project of its own, so it can touch no other. @param {URLSearchParams} link */
async function openShared(link) {
  const digits = (link.get("shared") ?? "").replaceAll("-", "+").replaceAll("_", "/").replace(/[^\w+/]/g, "");
  // A link that was cut short may end in a digit that is no byte.
  const bytes = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  const zip = Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
  const files = await unpack(zip);
  const name = `Shared ${(link.get("file") ?? "").replace(/^.*\/|\.toml$/g, "").slice(0, 60)}`;
  // Without room to keep it, it still opens.
  project.name = await add(name, { files }).catch(() => `${name}, not kept`);
  project.files = files;
  link.delete("shared");
  history.replaceState(null, "", `#${link}`);
}

async function open() {
  const link = new URLSearchParams(location.hash.slice(1));
  if (link.has("shared")) {
    try {
      return await openShared(link);
    } catch (error) {
      project.failure = error;
      history.replaceState(null, "", "#view=result");
    }
  }
  const [stored, version] = await load(project.name);
  Object.assign(project, stored ?? { name: EXAMPLES, files: examples() }, { version });
  if (!stored && !location.hash && !location.search) history.replaceState(null, "", `#file=${FIRST_EXAMPLE}`);
}

await open();
sessionStorage.setItem(KEY, project.name);
// A link that is pasted into a tab that is open already only changes what follows the #.
window.addEventListener("popstate", (event) => {
  if (!new URLSearchParams(location.hash.slice(1)).has("shared")) return;
  event.stopImmediatePropagation();
  location.reload();
});
window.addEventListener("beforeunload", (event) => project.isUnkept && event.preventDefault());
