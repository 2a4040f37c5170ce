// The projects in the browser's storage. Each has a version, so that no tab writes over what another has written.

/** @import { Files } from "./engine.js" */

/** @typedef {{ files: Files } | { handle: FileSystemDirectoryHandle }} Stored */

/** @type {Promise<IDBDatabase>} */
const opened = new Promise((resolve, reject) => {
  const request = indexedDB.open("ifsim");
  request.onupgradeneeded = () => ["projects", "versions"].forEach((name) => request.result.createObjectStore(name));
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

export const hasStorage = await opened.then(Boolean, () => false);

/**
 * Gives the results of some requests, once all of them have been carried out.
 * @param {IDBTransactionMode} mode @param {(projects: IDBObjectStore, versions: IDBObjectStore) => IDBRequest[]} ask
 */
async function transact(mode, ask) {
  if (!hasStorage) return [];
  const transaction = (await opened).transaction(["projects", "versions"], mode, { durability: "strict" });
  const requests = ask(transaction.objectStore("projects"), transaction.objectStore("versions"));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return requests.map(({ result }) => result);
}

/** @returns {Promise<string[]>} */
export async function names() {
  return (await transact("readonly", (_, versions) => [versions.getAllKeys()]))[0] ?? [];
}

/** One that is not stored has the version "". @param {string} name @returns {Promise<string>} */
export async function versionOf(name) {
  return (await transact("readonly", (_, versions) => [versions.get(name)]))[0] ?? "";
}

/** @param {string} name @returns {Promise<[Stored | undefined, string]>} */
export async function load(name) {
  const [stored, version] = await transact("readonly", (...both) => both.map((store) => store.get(name)));
  return [stored, version ?? ""];
}

/** Stores a project if its version is still `known`, and then gives the new one.
 * @param {string} name @param {Stored} stored @param {string} known */
export async function store(name, stored, known) {
  const next = crypto.getRandomValues(new Uint32Array(2)).join();
  const [found = ""] = await transact("readwrite", (projects, versions) => {
    const version = versions.get(name);
    version.onsuccess = () => {
      if ((version.result ?? "") !== known) return;
      projects.put(stored, name);
      versions.put(next, name);
    };
    return [version];
  });
  return found === known ? next : null;
}

/** Stores a project under a name that no other has, and gives that. @param {string} wanted @param {Stored} stored */
export async function add(wanted, stored) {
  for (let number = 1; ; number++) {
    const name = number === 1 ? wanted : `${wanted} ${number}`;
    if (await store(name, stored, "")) return name;
  }
}

/** @param {string} name */
export async function remove(name) {
  await transact("readwrite", (projects, versions) => [projects.delete(name), versions.delete(name)]);
}
