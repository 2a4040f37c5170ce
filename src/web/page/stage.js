// Shows an answer as it comes. Figures that are out of date are dimmed, and go if no newer ones come.

/** @import { Changes, Event, Notice, Question } from "./types.js" */
import { go } from "./address.js";
import { ask } from "./api.js";
import { arrange, button as makeButton, fill, find, make, toast } from "./dom.js";
import { addCopying, showCommand, showDownloads } from "./downloads.js";
import { notice } from "./notices.js";
import { showHeat } from "./painter.js";
import { reasons } from "./refusal.js";
import { showScoreboard } from "./scoreboard.js";
import { addStepper } from "./stepper.js";

const [view, board, report] = [find("section", "view"), find("div", "scoreboard"), find("div", "report")];
const [status, tally, progress] = [find("span", "status"), find("span", "tally"), find("progress", "progress")];
const [notices, button] = [find("div", "notices"), find("button", "stop")];
const suggestions = make("div", { className: "suggestions" });

/** The markup that each notice was made with. @type {WeakMap<Element, string>} */
const madeAs = new WeakMap();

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
  fill(suggestions);
}

/**
 * @param {Question} query
 * @param {AbortSignal} superseded
 * @param {object} caller
 * @param {() => void} caller.shown Is told when there is something to see.
 * @param {() => void} caller.again
 * @param {() => boolean} caller.isLatest Whether nothing has changed since the question.
 * @param {() => boolean} caller.isWanted Whether at least the scenario and the view are the same.
 * @param {Promise<unknown>} caller.formed Settles once the controls are known, whose labels the notices use.
 */
export async function perform(query, superseded, { shown, again, isLatest, isWanted, formed }) {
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
      isDone = "done" in event && event.done;
      if ("scoreboard" in event) shown();
    }
  } catch (error) {
    if (!cancel.signal.aborted) heard.push(...reasons(error));
  }
  await formed;
  if (superseded.aborted || !isLatest()) return shown();
  if (board.classList.contains("stale")) showHeat([]);
  board.hidden ||= board.classList.contains("stale");
  if (report.classList.contains("stale")) fill(report);
  showNotices(heard);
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

/** One that is shown already stays as it is, since the reader may have opened it. @param {Notice[]} heard */
function showNotices(heard) {
  const earlier = [...notices.children];
  const elements = heard.map(notice).map((fresh) => {
    const index = earlier.findIndex((element) => madeAs.get(element) === fresh.outerHTML);
    madeAs.set(fresh, fresh.outerHTML);
    return (index >= 0 && earlier.splice(index, 1)[0]) || fresh;
  });
  arrange(notices, elements);
}

/** @param {Event} event @param {Notice[]} heard */
function show(event, heard) {
  if ("command" in event) showCommand(event.command);
  if ("notices" in event) {
    heard.push(...event.notices);
    showNotices(heard);
  }
  if ("progress" in event) {
    const { done, planned, trials } = event.progress;
    if (planned) progress.value = done / planned;
    tally.textContent = trials ? `${trials.toLocaleString("en")} trials` : "";
  }
  if ("scoreboard" in event) {
    showScoreboard(event.scoreboard);
    showHeat(event.scoreboard.heat);
    board.classList.remove("stale");
  }
  if ("suggestions" in event) fill(suggestions, ...event.suggestions.map(suggestion));
  if ("partial" in event) {
    fill(report, make("p", { className: "partial box" }, event.partial), suggestions);
    report.classList.remove("stale");
  }
  if ("report" in event) {
    // The only markup that comes from the server: the body of report.html, in which every name is escaped.
    report.innerHTML = event.report.html;
    report.classList.remove("stale");
    if (event.report.replays.length) addStepper(report, event.report.replays);
    report.querySelector("header")?.after(suggestions);
    addCopying(report, event.report.tables);
    showDownloads(event.report.files);
  }
}

/** @param {Changes} suggested @param {number} index */
function suggestion({ about, set, unset }, index) {
  const apply = () => {
    go({ changes: new Map(set), unset, view: "result" });
    toast(set.length + unset.length ? "It is among your changes now. Save keeps it." : "The files say this already.");
  };
  return makeButton(about, apply, index ? "" : "primary");
}

/** @param {string} state @param {string} action @param {() => void} act */
function offer(state, action, act) {
  [status.textContent, tally.textContent] = [state, ""];
  Object.assign(button, { textContent: action, hidden: !action, onclick: act });
  // "Run again" stands elsewhere than "Cancel", out of the way of a double click.
  button.classList.toggle("again", action !== "Cancel");
}

/** @param {number} milliseconds */
function seconds(milliseconds) {
  return milliseconds < 1000 ? `${Math.ceil(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}
