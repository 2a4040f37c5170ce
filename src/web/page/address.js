// All of a session is in the address, so that reload, back and bookmarks work.

/**
 * @typedef {object} Address
 * @property {string} file Empty for the list of scenarios.
 * @property {string} view
 * @property {ReadonlyMap<string, string>} changes Each path's value, as it would follow `--set`.
 * @property {Readonly<Record<string, string>>} options `trials`, `seed`, and the views' own: `sweep.range`.
 */

let address = read();
let listener = () => {};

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

/** @param {Partial<Address>} to */
export function go(to) {
  if (link(to) !== link(read())) history.pushState(null, "", link(to));
  preview(to);
}

/** A scenario as its file has it. @param {string} file @returns {Address} */
export function fresh(file) {
  return { file, view: "result", changes: new Map(), options: {} };
}

/** @param {Address} of */
export function assignments(of) {
  return [...of.changes].map(([path, value]) => `${path}=${value}`);
}

/** @param {Partial<Address>} to */
export function link(to) {
  const target = { ...address, ...to };
  const pairs = [
    ["file", target.file],
    ["view", target.view === "result" ? "" : target.view],
    ...assignments(target).map((text) => ["set", text]),
    ...Object.entries(target.options),
  ];
  const query = new URLSearchParams(pairs.filter(([, value]) => value)).toString();
  // These need no escape in a query, and the address reads better without.
  return query ? `./?${query.replace(/%(3D|2F|2C)/g, decodeURIComponent)}` : "./";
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

/** @returns {Address} */
function read() {
  const query = new URLSearchParams(location.search);
  const changes = query.getAll("set").map((text) => {
    const [path = "", ...value] = text.split("=");
    return /** @type {const} */ ([path, value.join("=")]);
  });
  return {
    file: query.get("file") ?? "",
    view: query.get("view") ?? "result",
    changes: new Map(changes),
    options: Object.fromEntries([...query].filter(([key]) => !["file", "view", "set"].includes(key))),
  };
}
