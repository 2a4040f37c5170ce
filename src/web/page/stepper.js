// Steps through a traced fight on a map, action by action, with the words beside the picture.

/** @import { Replay } from "./types.js" */
import { button, fill, make, options } from "./dom.js";
import { draw, drawPieces } from "./drawing.js";

const MOST_ZOOM = 8;

/** @param {HTMLElement} report @param {Replay[]} replays A campaign has one for each stage on a map. */
export function addStepper(report, replays) {
  const stage = make("select", { ariaLabel: "Stage" }, ...options(replays.map((it, at) => [String(at), it.stage])));
  const slider = make("input", { type: "range", value: "0", ariaLabel: "Step" });
  const [count, words, canvas] = [make("small"), make("div", { className: "words", role: "status" }), make("canvas")];
  const board = make("div", { className: "board", tabIndex: 0, role: "img", ariaLabel: "The map" }, canvas);
  let zoom = 1;

  const show = (by = 0) => {
    const replay = replays[Number(stage.value)];
    if (!replay) return;
    slider.max = String(replay.steps.length - 1);
    slider.valueAsNumber += by;
    if (by) board.parentElement?.scrollIntoView({ block: "nearest" });
    const step = replay.steps[slider.valueAsNumber];
    const places = new Map(replay.steps.slice(0, slider.valueAsNumber + 1).flatMap((it) => it.places));
    const fit = Math.min(board.offsetWidth / (replay.rows[0]?.length ?? 1), board.offsetHeight / replay.rows.length);
    const size = Math.floor(10 * Math.min(fit, 44) * zoom) / 10;
    const unit = draw(canvas, replay.rows, { cursor: null, heat: [], covers: null }, size);
    drawPieces(canvas, unit, replay.pieces, places, step?.arrows ?? []);
    const [x = 0, y = 0] = step?.arrows[0]?.[1][1] ?? [];
    if (step?.arrows.length) board.scrollTo(x * size - board.clientWidth / 2, y * size - board.clientHeight / 2);
    const lines = (step?.lines ?? []).map((line) => make("p", {}, line.trim()));
    fill(words, make("b", {}, step?.round ? `Round ${step.round}` : "Where they start"), ...lines);
    count.textContent = `${slider.valueAsNumber + 1} of ${replay.steps.length}`;
  };
  /** @param {string} sign @param {string} ariaLabel @param {number} by */
  const zoomer = (sign, ariaLabel, by) => {
    const change = () => {
      zoom = Math.min(MOST_ZOOM, Math.max(1, zoom * by));
      show();
    };
    return Object.assign(button(sign, change), { ariaLabel });
  };

  stage.hidden = !replays[0]?.stage;
  stage.onchange = () => show(-slider.valueAsNumber);
  slider.oninput = () => show();
  const steppers = [button("Previous", () => show(-1)), slider, button("Next", () => show(1)), count];
  const controls = [stage, ...steppers, zoomer("−", "Zoom out", 1 / 2), zoomer("+", "Zoom in", 2)];
  const bar = make("div", { className: "stepper" }, ...controls);
  const replay = make("div", { className: "replay box" }, bar, board, words);
  report.querySelector("header")?.after(replay);
  new ResizeObserver(() => show()).observe(replay);
}
