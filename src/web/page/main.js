// Keeps the page true to its address, and to the files on disk.

import { assignments, current, follow, go } from "./address.js";
import * as api from "./api.js";
import { showChanges } from "./changes.js";
import { find, toast } from "./dom.js";
import { showFolder } from "./gallery.js";
import { showOptions } from "./options.js";
import { pace } from "./pacer.js";
import { clearPanel, showPanel } from "./panel.js";
import { showSession } from "./session.js";
import { clearStage, outdate, perform, refuse } from "./stage.js";
import { tabs } from "./tabs.js";
import { VIEWS, question, viewOf } from "./views.js";

const LOOK_EVERY = 700;

const [offline, stage] = [find("p", "offline"), find("section", "view")];
const views = tabs(
  find("div", "views"),
  VIEWS.map(({ id, label }) => [id, label]),
  (view) => go({ view }),
);
/** What is on the page. Without a stamp, it has not heard of the file. */
const shown = { file: /** @type {string | null} */ (null), view: "", stamp: "" };

const refresh = pace(async (signal, paced) => {
  const address = current();
  if (!address.file) return;
  const [view, subject] = [viewOf(address.view), { file: address.file, set: assignments(address) }];
  const isLatest = () => address === current();
  const formed = api.form(subject, signal).then(
    ({ stamp, form }) => {
      if (address.file !== current().file) return null;
      shown.stamp = stamp;
      showPanel(form, isLatest());
      showSession(form);
      showOptions(viewOf(current().view), form);
      return form;
    },
    () => null,
  );
  // The result does not wait for the controls. A study's choices are made from them, and where there
  // are none, a plain run says why.
  const form = view.id === "result" ? null : await formed;
  if (signal.aborted) return;
  if (view.id === "builds" && form?.units.length === 0) {
    const mend = "its pools are plain numbers; give one a `unit` in the file";
    return refuse({ severe: false, message: "this scenario has no unit to build", mend, source: "" });
  }
  const query = { ...subject, ...question(form ? view : viewOf("result"), form, address.options) };
  const isWanted = () => address.file === current().file && address.view === current().view;
  await perform(query, signal, { shown: () => void formed.then(paced), again: refresh, isLatest, isWanted });
});

function moved() {
  const { file, view } = current();
  if (file !== shown.file) {
    find("main", "gallery").hidden = file !== "";
    find("div", "bench").hidden = find("div", "session").hidden = file === "";
    shown.stamp = "";
    clearPanel();
    showSession(null);
    showFolder().catch(lost);
  }
  if (file !== shown.file || view !== shown.view) {
    clearStage();
    showOptions(viewOf(view), null);
    views.select(viewOf(view).id);
    [stage.dataset.view, stage.ariaLabel] = [viewOf(view).id, viewOf(view).label];
    stage.parentElement?.scrollTo(0, 0);
  }
  Object.assign(shown, { file, view });
  outdate();
  showChanges();
  refresh();
}

/** Notices a file that was edited outside, and a server that has gone or come back. */
async function look() {
  const { file } = current();
  const before = shown.stamp;
  const { stamp } = await api.stamp(file);
  const isEdited = file !== "" && before !== "" && before === shown.stamp && stamp !== before;
  if (isEdited) toast(`${file} was edited, and has been read again.`);
  if (isEdited || !offline.hidden) {
    offline.hidden = true;
    refresh();
    await showFolder();
  }
}

function lost() {
  offline.hidden = false;
}

find("button", "skip").onclick = () => views.buttons.find((button) => button.tabIndex === 0)?.focus();
window.addEventListener("focus", () => showFolder().catch(lost));
follow(moved);
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY));
  if (!document.hidden) await look().catch(lost);
}
