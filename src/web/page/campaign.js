// A campaign's stages: new ones, of its own or following a scenario, and their order.

import { current, subject } from "./address.js";
import { call } from "./api.js";
import { askName, tell } from "./dialog.js";
import { groupedOptions, make, toast } from "./dom.js";
import { written } from "./history.js";
import { perform } from "./things.js";

export async function newStage() {
  const { kinds, scenarios } = await call("folder", {});
  const playable = (/** @type {string | null} */ kind) => kind !== null && kind !== "campaign";
  /** @type {[string, string, string][]} */
  const fresh = kinds.filter(playable).map((kind) => ["Of its own", kind, `A new ${kind}`]);
  /** @type {[string, string, string][]} */
  const others = scenarios.filter(({ kind }) => playable(kind)).map(({ file, name }) => ["A scenario", file, name]);
  const what = make("select", {}, ...groupedOptions([...fresh, ...others]));
  const about = make("p", { hidden: true }, "It is written into the campaign's file at once, and follows its own.");
  what.onchange = () => (about.hidden = kinds.includes(what.value));
  const add = async (/** @type {string} */ name) => {
    if (kinds.includes(what.value)) return perform({ command: "add", path: "stages", name, content: what.value });
    written((await call("file", { ...subject(current()), command: "stage", path: what.value, name })).undo, {});
  };
  askName("New stage", "", "Add", add, [make("label", {}, "What is played", what), about]);
}

/** @param {string} path */
export function moveUp(path) {
  call("file", { ...subject(current()), command: "moveUp", path }).then(({ file, undo }) => {
    written(undo, {});
    toast(`The new order is saved in ${file}.`);
  }, tell);
}
