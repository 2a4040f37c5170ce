// Keeps the page true to its address, and to the files on disk.

/** @import { Control, Form, Question } from "./types.js" */
import { current, follow, subject } from "./address.js";
import { call } from "./api.js";
import { showChanges } from "./changes.js";
import { fill, find, toast } from "./dom.js";
import { learnNames } from "./formula.js";
import { showFolder } from "./gallery.js";
import { keepUnsaved } from "./history.js";
import { showNavigation } from "./navigation.js";
import { learnLabels, prose, sentence } from "./notices.js";
import { showOptions } from "./options.js";
import { pace } from "./pacer.js";
import { showPainter } from "./painter.js";
import { clearPanel, showPanel } from "./panel.js";
import { Refusal, ownNotice } from "./refusal.js";
import { showSession } from "./session.js";
import { clearStage, outdate, perform, refuse } from "./stage.js";
import { question, viewOf } from "./views.js";

const LOOK_EVERY = 700;

const [offline, stage] = [find("p", "offline"), find("section", "view")];
/** What is on the page. Without a stamp, it has not heard of the file. */
const shown = { file: /** @type {string | null} */ (null), view: "", stamp: "" };

const refresh = pace(async (signal, paced) => {
  const address = current();
  if (!address.file) return;
  const view = viewOf(address.view);
  const isLatest = () => address === current();
  const formed = call("form", subject(address), signal).then(
    ({ stamp, form }) => {
      if (address.file !== current().file) return null;
      shown.stamp = stamp;
      showForm(form, isLatest());
      return form;
    },
    () => null,
  );
  // The result does not wait for the controls. A study's choices are made from them, and where there
  // are none, a plain run says why.
  const form = view.about ? await formed : null;
  if (signal.aborted) return;
  /** @type {Question} */
  const query = { ...subject(address), ...question(form ? view : viewOf("result"), form, address.options) };
  const [message, mend] = lack(query, form) ?? [];
  if (message && mend) return refuse(ownNotice(message, mend, false));
  const isWanted = () => address.file === current().file && address.view === current().view;
  await perform(query, signal, { shown: () => void formed.then(paced), again: refresh, isLatest, isWanted, formed });
});

/** @param {Form | null} form @param {boolean} isLatest */
function showForm(form, isLatest) {
  learnLabels(form);
  learnNames(form?.names ?? []);
  showPanel(form, isLatest);
  showSession(form);
  showChanges();
  showOptions(viewOf(current().view), form);
  if (isLatest) showPainter(form);
  showNavigation(form);
}

/** Why a study has nothing to work on, and what to do. @param {Question} query @param {Form | null} form */
function lack({ command, set, unset, flags }, form) {
  if (command === "builds" && form?.units.length === 0) {
    return ["this scenario has no unit to build", "give it one: its pools are plain numbers so far"];
  } else if (command === "price" && form?.roster.length === 0) {
    return ["there is no unit to price", "make some with “New unit”, under Units"];
  } else if (command === "army" && !form?.cards.some((card) => card.controls.some(isCost))) {
    return ["nothing has a cost yet", "the Price tab works costs out, or add “Cost” on each unit's card"];
  } else if (command === "compare" && !set?.length && !unset?.length && !flags.some(([name]) => name === "before")) {
    return ["there is nothing to compare yet", "change any control, such as one of the rules"];
  }
  return null;
}

/** @param {Control} control */
function isCost({ path }) {
  return /^(units|equipment|abilities)\.[^.]+\.cost$/.test(path);
}

function moved() {
  const { file, view } = current();
  if (file !== shown.file) {
    find("main", "gallery").hidden = file !== "";
    find("div", "bench").hidden = find("div", "session").hidden = file === "";
    shown.stamp = "";
    clearPanel();
    learnLabels(null);
    showSession(null);
    showPainter(null);
  }
  if (file !== shown.file || !file) showFolder().catch(lost);
  if (file !== shown.file || view !== shown.view) {
    clearStage();
    showOptions(viewOf(view), null);
    showNavigation();
    [stage.dataset.view, stage.ariaLabel] = [viewOf(view).id, viewOf(view).label];
    stage.parentElement?.scrollTo(0, 0);
  }
  Object.assign(shown, { file, view });
  keepUnsaved(current());
  outdate();
  showChanges();
  refresh();
}

/** Notices a file that was edited outside, and a server that has gone or come back. */
async function look() {
  const { file } = current();
  const before = shown.stamp;
  const stamp = await call("stamp", { file, set: [], unset: [] });
  const isEdited = file !== "" && before !== "" && before === shown.stamp && stamp !== before;
  if (isEdited) toast(`${file} was edited, and has been read again.`);
  if (isEdited || !offline.hidden) {
    offline.hidden = true;
    refresh();
    await showFolder();
  }
}

/** @param {unknown} error */
function lost(error) {
  const stopped = "The workbench has stopped. Start `ifsim serve` again, and this page carries on.";
  fill(offline, ...prose(error instanceof Refusal ? sentence(`${error.message}.`) : stopped));
  offline.hidden = false;
}

document.addEventListener("written", () => {
  shown.stamp = "";
  showFolder().catch(lost);
});
window.addEventListener("focus", () => showFolder().catch(lost));
follow(moved);
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY));
  if (!document.hidden) await look().catch(lost);
}
