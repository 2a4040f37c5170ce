// Folders on this computer: one that was dropped on the page, or one that the page may read and write.

/** @import { Bytes, Files } from "./engine.js" */
import { Refusal, ownNotice } from "../../web/page/refusal.js";

const MOST_FILES = 5_000;
const MOST_BYTES = 64 << 20;

/** Hidden files, results and pictures are no part of a project. @param {string} path */
export function isWanted(path) {
  const isAside = /(^|\/)([.~]|(__MACOSX|node_modules|target)\/)|\.(png|jpe?g|svg|html|pdf|zip)$/i.test(path);
  return !isAside && (!/(^|\/)output\/.*[^/]$/.test(path) || path.endsWith("/result.json"));
}

/** @param {File[]} files */
function refuseIfLarge(files) {
  if (files.length <= MOST_FILES && files.reduce((sum, { size }) => sum + size, 0) <= MOST_BYTES) return;
  const message = `a project is at most ${MOST_BYTES >> 20} MB, in ${MOST_FILES} files`;
  throw new Refusal([ownNotice(message, "choose the folder that has only your scenarios")]);
}

/** @typedef {{ entries: () => AsyncIterable<[string, Walk]> } | { getFile: () => Promise<File> }} Walk */

/** @param {Walk} entry @param {Map<string, File>} found */
async function walk(entry, path = "", found = new Map()) {
  if ("getFile" in entry) {
    if (isWanted(path)) found.set(path, await entry.getFile());
    if (found.size > MOST_FILES) refuseIfLarge([...found.values()]);
  } else if (isWanted(`${path}/`)) {
    for await (const [name, inner] of entry.entries()) await walk(inner, path ? `${path}/${name}` : name, found);
  }
  return found;
}

/** @param {Map<string, File>} found @returns {Promise<Files>} */
async function read(found) {
  refuseIfLarge([...found.values()]);
  const files = new Map();
  for (const [path, file] of found) files.set(path, new Uint8Array(await file.arrayBuffer()));
  return files;
}

/** What was dropped, in the form of a handle. @param {FileSystemEntry} entry @returns {Walk} */
function asHandle(entry) {
  if (entry.isFile) {
    return { getFile: () => new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends)) };
  }
  return {
    async *entries() {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @returns {Promise<FileSystemEntry[]>} */
      const more = () => new Promise((...ends) => reader.readEntries(...ends));
      for (let batch = await more(); batch.length; batch = await more()) {
        for (const inner of batch) yield [inner.name, asHandle(inner)];
      }
    },
  };
}

/** @param {FileSystemEntry} folder */
export async function readDropped(folder) {
  return read(await walk(asHandle(folder)));
}

/** Its version, and its files unless it has the `known` one. @param {FileSystemDirectoryHandle} handle
 * @param {string} known @returns {Promise<[Files | undefined, string]>} */
export async function readFolder(handle, known) {
  const found = await walk(/** @type {Walk} */ (/** @type {unknown} */ (handle)));
  const version = JSON.stringify([...found].map(([path, file]) => [path, file.lastModified, file.size]).sort());
  return [version === known ? undefined : await read(found), version];
}

/** Each file is written aside first, and none is put in place unless all could be.
 * @param {FileSystemDirectoryHandle} handle @param {[string, Bytes | null][]} changes */
export async function writeFolder(handle, changes) {
  const [streams, removals] = /** @type {[FileSystemWritableFileStream[], (() => Promise<void>)[]]} */ ([[], []]);
  try {
    for (const [path, bytes] of changes) {
      const steps = path.split("/");
      const name = steps.pop() ?? "";
      let folder = handle;
      for (const step of steps) folder = await folder.getDirectoryHandle(step);
      if (!bytes) removals.push(() => folder.removeEntry(name));
      if (!bytes) continue;
      streams.push(await (await folder.getFileHandle(name, { create: true })).createWritable());
      await streams.at(-1)?.write(bytes);
    }
  } catch (error) {
    await Promise.allSettled(streams.map((stream) => stream.abort()));
    throw error;
  }
  for (const stream of streams) await stream.close();
  for (const remove of removals) await remove();
}
