// All of a session is in the address, so that reload, back and bookmarks work.

import { mark } from "./transport.js";

/**
 * @typedef {object} Address
 * @property {string} file Empty for the list of scenarios.
 * @property {string} view
 * @property {ReadonlyMap<string, string>} changes Each path's value, as it would follow `--set`.
 * @property {readonly string[]} unset The paths that are taken away, before the changes.
 * @property {Readonly<Record<string, string>>} options `trials`, `seed`, and the views' own: `sweep.range`.
 */

let address = read();
let listener = () => {};
/** @type {(from: Address, to: Address) => void} */
let recorder = () => {};

export function current() {
  return address;
}

/** @param {() => void} moved Is called now, and whenever the address is another. */
export function follow(moved) {
  listener = moved;
  window.addEventListener("popstate", () => preview(read()));
  moved();
}

/** Moves without a trace in the history, as a slider does while it is held. @param {Partial<Address>} to */
export function preview(to) {
  if (link(to) === link({})) return;
  address = { ...address, ...to };
  listener();
}

/** @param {typeof recorder} record Hears of each `go`. */
export function recordWith(record) {
  recorder = record;
}

/** @param {Partial<Address>} to */
export function go(to) {
  recorder(read(), { ...address, ...to });
  jump(to);
}

/** Moves without a step to undo. @param {Partial<Address>} to */
export function jump(to) {
  if (link(to) !== link(read())) history.pushState(null, "", link(to));
  preview(to);
}

/** Asks everything again, since the files have changed. */
export function reload() {
  address = { ...address };
  listener();
}

/** A scenario as its file has it. @param {string} file @returns {Address} */
export function fresh(file) {
  return { file, view: "result", changes: new Map(), unset: [], options: {} };
}

/** The scenario and its changes, as the server takes them. @param {Address} of */
export function subject(of) {
  return { file: of.file, set: [...of.changes].map(([path, value]) => `${path}=${value}`), unset: [...of.unset] };
}

/** @param {Address} of */
export function countChanges(of) {
  return of.changes.size + of.unset.length;
}

/** @param {Partial<Address>} to */
export function link(to) {
  const target = { ...address, ...to };
  const pairs = [
    ["file", target.file],
    ["view", target.view === "result" ? "" : target.view],
    ...target.unset.map((path) => ["unset", path]),
    ...subject(target).set.map((text) => ["set", text]),
    ...Object.entries(target.options),
  ];
  const query = new URLSearchParams(pairs.filter(([, value]) => value)).toString();
  // These need no escape in a query, and the address reads better without.
  return location.pathname + (query && mark(query) + query.replace(/%(3D|2F|2C)/g, decodeURIComponent));
}

/** Makes a link move within the page, unless it is opened elsewhere.
 * @param {HTMLAnchorElement} anchor @param {Address} to */
export function lead(anchor, to) {
  anchor.href = link(to);
  anchor.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
  };
  return anchor;
}

/** @param {string} [href] @returns {Address} */
export function read(href = location.href) {
  const { search, hash } = new URL(href, location.href);
  const query = new URLSearchParams(search || hash.slice(1));
  const changes = query.getAll("set").map((text) => {
    const [path = "", ...value] = text.split("=");
    return /** @type {const} */ ([path, value.join("=")]);
  });
  return {
    file: query.get("file") ?? "",
    view: query.get("view") ?? "result",
    changes: new Map(changes),
    unset: query.getAll("unset"),
    options: Object.fromEntries([...query].filter(([key]) => !["file", "view", "set", "unset"].includes(key))),
  };
}
