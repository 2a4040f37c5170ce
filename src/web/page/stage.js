// Shows an answer as it comes. Figures that are out of date are dimmed, and go if no newer ones come.

/** @import { Event, Notice, Query } from "./api.js" */
import { ask, reasons } from "./api.js";
import { fill, find } from "./dom.js";
import { showCommand, showDownloads } from "./downloads.js";
import { notice } from "./notices.js";
import { showScoreboard } from "./scoreboard.js";

const [view, board, report] = [find("section", "view"), find("div", "scoreboard"), find("div", "report")];
const [status, tally, progress] = [find("span", "status"), find("span", "tally"), find("progress", "progress")];
const [notices, button] = [find("div", "notices"), find("button", "stop")];

/** Takes away what another view or scenario left. */
export function clearStage() {
  board.hidden = true;
  [report, notices].forEach((element) => fill(element));
  showCommand("");
}

/** What is shown is out of date from now on. */
export function outdate() {
  view.ariaBusy = "true";
  [board, report].forEach((element) => element.classList.add("stale"));
  showDownloads([]);
}

/**
 * @param {Query} query
 * @param {AbortSignal} superseded
 * @param {object} caller
 * @param {() => void} caller.shown Is told when there is something to see.
 * @param {() => void} caller.again
 * @param {() => boolean} caller.isLatest Whether nothing has changed since the question.
 * @param {() => boolean} caller.isWanted Whether at least the scenario and the view are the same.
 */
export async function perform(query, superseded, { shown, again, isLatest, isWanted }) {
  const [cancel, start] = [new AbortController(), performance.now()];
  /** @type {Notice[]} */
  const heard = [];
  let isDone = false;
  outdate();
  offer("Working…", "Cancel", () => cancel.abort());
  progress.removeAttribute("value");
  progress.hidden = false;
  try {
    for await (const event of ask(query, AbortSignal.any([superseded, cancel.signal]))) {
      if (!isWanted()) break;
      show(event, heard);
      isDone = event.done ?? false;
      if (event.scoreboard) shown();
    }
  } catch (error) {
    if (!cancel.signal.aborted) heard.push(...reasons(error));
  }
  if (superseded.aborted || !isLatest()) return shown();
  board.hidden ||= board.classList.contains("stale");
  if (report.classList.contains("stale")) fill(report);
  fill(notices, ...heard.map(notice));
  if (isDone) offer(`Done in ${seconds(performance.now() - start)}`, "", again);
  else offer(cancel.signal.aborted ? "Cancelled" : "No result", "Run again", again);
  progress.hidden = true;
  view.ariaBusy = "false";
  shown();
}

/** Shows why there is nothing to ask. @param {Notice} why */
export function refuse(why) {
  clearStage();
  fill(notices, notice(why));
  offer("", "", () => {});
  progress.hidden = true;
  view.ariaBusy = "false";
}

/** @param {Event} event @param {Notice[]} heard */
function show(event, heard) {
  if (event.command) showCommand(event.command);
  if (event.notices) {
    heard.push(...event.notices);
    fill(notices, ...heard.map(notice));
  }
  if (event.progress) {
    const { done, planned, trials } = event.progress;
    if (planned) progress.value = done / planned;
    tally.textContent = trials ? `${trials.toLocaleString("en")} trials` : "";
  }
  if (event.scoreboard) {
    showScoreboard(event.scoreboard);
    board.classList.remove("stale");
  }
  if (event.report) {
    // The only markup that comes from the server: the body of report.html, in which every name is escaped.
    report.innerHTML = event.report.html;
    report.classList.remove("stale");
    showDownloads(event.report.files);
  }
}

/** @param {string} state @param {string} action @param {() => void} onclick */
function offer(state, action, onclick) {
  [status.textContent, tally.textContent] = [state, ""];
  Object.assign(button, { textContent: action, hidden: !action, onclick });
}

/** @param {number} milliseconds */
function seconds(milliseconds) {
  return milliseconds < 1000 ? `${Math.ceil(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}
