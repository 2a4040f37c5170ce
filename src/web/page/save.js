// The "Save" and "Save as" dialogs.

/** @import { SavePlan, SavedValue } from "./types.js" */
import { countChanges, current, fresh, subject } from "./address.js";
import { call } from "./api.js";
import { brief } from "./changes.js";
import { ask, askName, showRefusal } from "./dialog.js";
import { fill, make, toast } from "./dom.js";
import { keepUnsaved, written } from "./history.js";
import { labelOf } from "./notices.js";
import { Refusal } from "./refusal.js";

/** Shows what would be written before it is. */
export function offerToSave() {
  const address = current();
  const [here, preview] = [make("input", { type: "checkbox" }), make("div", { className: "plan" })];
  /** The server chooses, until the user does. @type {boolean | null} */
  let chosen = null;
  const query = () => ({ ...subject(address), here: chosen, stamp: "" });
  const look = async () => {
    fill(preview, make("p", {}, "Looking at the files…"));
    const planned = await call("plan", query()).finally(() => fill(preview));
    here.checked = planned.here;
    fill(preview, ...describe(planned));
    return planned;
  };
  let planned = look();
  const lookAgain = () => (planned = look()).catch(showRefusal);
  planned.catch(showRefusal);
  here.onchange = () => {
    chosen = here.checked;
    showRefusal(new Refusal([]));
    lookAgain();
  };
  const words = "Only for this scenario: leave included files as they are";
  const choice = make("label", { className: "tick" }, here, words);
  ask("Save", [preview, choice], "Save", async () => {
    const { stamp, files } = await planned;
    const { undo } = await call("write", { ...query(), stamp }).catch((error) => {
      lookAgain();
      throw error;
    });
    written(undo, { changes: new Map(), unset: [] });
    toast(files.length ? `Saved in ${files.map(([file]) => file).join(" and ")}.` : "The files say this already.");
  });
}

/** @param {SavedValue} value */
function tell({ path, before, after }) {
  const [from, to] = [before, after].map((value) => value && brief(value));
  if (!to) return `${labelOf(path)}: removed`;
  return from && !["added", "changed"].includes(to) ? `${labelOf(path)}: ${from} to ${to}` : `${labelOf(path)}: ${to}`;
}

/** @param {SavePlan} plan */
function describe({ files, others }) {
  const updated = files.map(([file, values]) =>
    make("li", {}, make("code", {}, file), ...values.map((value) => make("small", {}, tell(value)))),
  );
  return [
    make("p", {}, files.length ? "These files are updated, and keep their comments:" : "No file needs to change."),
    make("ul", {}, ...updated),
    others.length > 0 && make("p", { className: "notice mild" }, `This also changes: ${others.join(" · ")}`),
    others.length === 0 && make("p", {}, "No other scenario is touched."),
  ];
}

/** @param {string} original The name of the scenario that was changed. */
export function offerToSaveAs(original) {
  const address = current();
  const count = countChanges(address);
  const held = count === 1 ? "your one change" : `your ${count} changes`;
  const about = ["The new file includes ", make("code", {}, address.file), `, and holds only ${held}.`];
  const perform = async (/** @type {string} */ name) => {
    const { file, undo } = await call("save", { ...subject(address), name });
    written(undo, { ...fresh(file), view: address.view, options: address.options });
    keepUnsaved(fresh(address.file));
    toast(`Saved as ${file}.`);
  };
  askName("Save as a new scenario", `${original}, changed`, "Save", perform, [make("p", {}, ...about)]);
}
