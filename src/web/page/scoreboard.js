// The main figures, beside those of the unchanged scenario. The server has worded every number.

/** @import { Headline, Reading, Scoreboard } from "./types.js" */
import { arrange, fill, find, make } from "./dom.js";

const board = find("div", "scoreboard");
const [hero, tiles] = [make("div", { className: "hero" }), make("div", { className: "tiles" })];
// The bars are kept, so that their parts glide.
const [now, before] = [bar("Now"), bar("Unchanged")];
fill(board, hero, make("div", { className: "bars", ariaHidden: "true" }, now.element, before.element), tiles);

/** @param {Scoreboard} scoreboard */
export function showScoreboard({ figures, trials, legal, stalemate }) {
  const [main, ...others] = figures;
  if (!main) return;
  const label = [main.label, !legal && make("span", { className: "badge bad" }, "Illegal build")];
  fill(
    hero,
    make("div", { className: "main" }, make("small", {}, ...label), reading(main.now.text)),
    main.before && make("div", { className: "before" }, make("small", {}, "Unchanged"), reading(main.before.text)),
    main.difference && make("div", {}, make("small", {}, "Difference"), difference(main.difference)),
    make("small", { className: "trials" }, `${trials} trials`),
    stalemate !== "" && make("p", { className: "stalemate" }, stalemate),
  );
  const endings = figures.filter((figure) => figure.ink);
  now.show(endings, (figure) => figure.now);
  before.show(endings, (figure) => figure.before);
  board.classList.toggle("compared", main.before !== null);
  fill(tiles, ...others.map(tile));
  board.hidden = false;
}

/** @param {Headline} figure */
function tile(figure) {
  const element = make(
    "div",
    {},
    make("small", { title: figure.label }, figure.ink && make("i", { className: figure.ink }), figure.label),
    reading(figure.now.text),
    figure.before && make("small", {}, `was ${figure.before.text}`),
    figure.difference && difference(figure.difference),
  );
  element.dataset.figure = figure.name;
  return element;
}

/** The margin is set smaller. @param {string} text */
function reading(text) {
  const at = (text + " ").indexOf(" ");
  return make("span", { className: "reading" }, make("b", {}, text.slice(0, at)), text.slice(at));
}

/** @param {Reading} difference */
function difference({ text, value: sign }) {
  const element = reading(text);
  element.classList.add("difference", ["down", "level", "up"][sign + 1] ?? "level");
  if (!sign) element.title = "No more than noise";
  return element;
}

/** @param {string} label */
function bar(label) {
  const track = make("div", { className: "track" });
  return {
    element: make("div", {}, make("small", {}, label), track),
    /** @param {Headline[]} endings @param {(figure: Headline) => Reading | null} pick */
    show(endings, pick) {
      const parts = endings.map((figure, index) => {
        const part = track.querySelectorAll("i")[index] ?? make("i");
        part.className = figure.ink ?? "";
        part.style.flexGrow = String(100 * (pick(figure)?.value ?? 0));
        return part;
      });
      arrange(track, parts);
    },
  };
}
