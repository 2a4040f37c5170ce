// Draws a map on a canvas, with the heat or one square's sight over it.

/** @import { Replay, Step } from "./types.js" */
/** @typedef {[x: number, y: number]} Square */

/** Each terrain's sign, name and colour. The map is light in dark mode too, as charts are.
 * @type {[sign: string, name: string, colour: string][]} */
export const TERRAINS = [
  [".", "Open", "#ffffff"],
  ["#", "Wall", "#39434e"],
  ["-", "Light cover", "#d9d2c3"],
  ["=", "Heavy cover", "#a39780"],
  ["~", "Water", "#a9cfc6"],
];
/** The cover that the chosen square has against a square that sees it. @type {Record<string, string>} */
export const COVERS = { none: "#ffe866", light: "#56b4e9", heavy: "#009e73" };

const SIDES = ["#0072b2", "#e69f00"];
const LARGEST_SQUARE = 30;
const TALLEST = 420;
/** Some browsers draw no larger canvas. */
const MOST_DOTS = 4096;

/** @param {string} sign */
export function colourOf(sign) {
  return TERRAINS.find(([known]) => known === sign)?.[2] ?? { a: "#cfe5f2", b: "#fbe7bd" }[sign] ?? "#e6d9f0";
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} rows
 * @param {{ cursor: Square | null, heat: number[][], covers: (string | null)[] | null }} over `heat` is by side.
 * @param {number} [given] The size of a square in pixels, if it is not to fit the canvas's parent.
 * @returns The size of a square in the canvas's own dots.
 */
export function draw(canvas, rows, { cursor, heat, covers }, given) {
  const [across, room] = [rows[0]?.length ?? 1, canvas.parentElement?.clientWidth ?? 0];
  const size = given ?? Math.min(LARGEST_SQUARE, room / across, Math.max(TALLEST / rows.length, 10));
  const unit = Math.max(4, Math.round(Math.min(size * devicePixelRatio, MOST_DOTS / Math.max(across, rows.length))));
  Object.assign(canvas, { width: across * unit, height: rows.length * unit });
  canvas.style.width = `${across * size}px`;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { font: `600 ${unit * 0.55}px system-ui`, textAlign: "center", textBaseline: "middle" });
  rows.forEach((row, y) =>
    [...row].forEach((sign, x) => {
      const paint = (/** @type {string} */ fillStyle, globalAlpha = 1) =>
        Object.assign(pen, { fillStyle, globalAlpha }).fillRect(x * unit, y * unit, unit - 1, unit - 1);
      const [number, cover] = [y * across + x, COVERS[covers?.[y * across + x] ?? ""]];
      paint(colourOf(sign));
      if (cover) paint(cover, 0.55);
      else if (covers) paint("#1f2933", String([x, y]) === String(cursor) ? 0 : 0.35);
      else heat.forEach((side, index) => paint(SIDES[index] ?? "", 0.8 * ((side[number] ?? 0) / 100) ** 0.7));
      Object.assign(pen, { fillStyle: "#1f2933", globalAlpha: 1 });
      if (!".#".includes(sign)) pen.fillText(sign, (x + 0.5) * unit, (y + 0.5) * unit);
    }),
  );
  Object.assign(pen, { strokeStyle: "#cc2f8a", lineWidth: Math.max(2, unit / 10) });
  if (cursor) pen.strokeRect(cursor[0] * unit, cursor[1] * unit, unit - 1, unit - 1);
  return unit;
}

/**
 * Draws units over a map, and what they do: a move is a plain line, a hit a thick one, and a miss a dashed one.
 * @param {HTMLCanvasElement} canvas @param {number} unit @param {Replay["pieces"]} pieces
 * @param {Map<number, Square | null>} places @param {Step["arrows"]} arrows
 */
export function drawPieces(canvas, unit, pieces, places, arrows) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const centre = (/** @type {Square} */ [x, y]) => /** @type {Square} */ ([(x + 0.5) * unit, (y + 0.5) * unit]);
  for (const [who, [from, to], kind] of arrows) {
    const strokeStyle = kind === "move" ? SIDES[pieces[who]?.[1] ?? 0] : "#cc2f8a";
    Object.assign(pen, { strokeStyle, lineWidth: Math.max(2, unit / (kind === "hit" ? 6 : 12)) }).beginPath();
    pen.setLineDash(kind === "miss" ? [unit / 4, unit / 4] : []);
    pen.moveTo(...centre(from));
    pen.lineTo(...centre(to));
    pen.stroke();
  }
  pen.setLineDash([]);
  for (const [who, place] of places) {
    const [tag = "", side = 0] = pieces[who] ?? [];
    if (!place) continue;
    Object.assign(pen, { fillStyle: SIDES[side], strokeStyle: "#111111", lineWidth: unit / 10 }).beginPath();
    pen.arc(...centre(place), 0.45 * unit, 0, 2 * Math.PI);
    pen.fill();
    if (arrows.some(([actor]) => actor === who)) pen.stroke();
    Object.assign(pen, { fillStyle: side ? "#111111" : "#ffffff", font: `700 ${0.48 * unit}px system-ui` });
    pen.fillText(tag, ...centre(place), 0.8 * unit);
  }
}
