// Paints a battle's map with the mouse or the keyboard. Each stroke is a change of its grid.

/** @import { Battlefield, Form } from "./types.js" */
/** @import { Square } from "./drawing.js" */
import { current, go, preview } from "./address.js";
import { call } from "./api.js";
import { without } from "./changes.js";
import { fill, find, make, options, refill, showValue } from "./dom.js";
import { COVERS, TERRAINS, colourOf, draw } from "./drawing.js";
import { edit } from "./things.js";

const LARGEST = 200;
const [LOOK, ZONE] = ["look", "zone"];
const SIGN = /^[-.#=~a-zA-Z0-9]$/;
/** @type {Record<string, Square>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const [canvas, told, layer] = [find("canvas", "canvas"), find("p", "square"), find("select", "heat")];
const [across, down, zone] = [find("input", "across"), find("input", "down"), find("input", "zone")];
const stages = find("select", "battlefield");
/** @type {Battlefield[]} A campaign has one for each battle. */
let maps = [];
/** @type {string[]} */
let rows = [];
/** @type {Map<string, number[][][]>} By map, side and layer. */
let heat = new Map();
/** @type {(string | null)[] | null} */
let covers = null;
/** @type {Square} */
let cursor = [0, 0];
let [brush, isHeld] = ["#", false];

const ZONES = [["a", "Side a starts"], ["b", "Side b starts"], ["A", "Side a must take"], ["B", "Side b must take"]];
const BRUSHES = [[LOOK, "Look"], ...TERRAINS, ...ZONES, [ZONE, "Other zone"]];
fill(find("div", "brushes"), ...BRUSHES.map(([value = "", label]) => {
  const input = make("input", { type: "radio", name: "brush", checked: value === brush });
  input.onchange = () => {
    brush = value;
    find("label", "zone-choice").hidden = brush !== ZONE;
    look();
  };
  return make("label", {}, input, value !== LOOK && swatch(colourOf(value)), label);
}));
const LAYERS = ["Where they stand", "Where they go down", "Where they do damage from"];
fill(layer, ...LAYERS.map((label, at) => make("option", { value: String(at) }, label)), ...options([["", "None"]]));
layer.onchange = canvas.onblur = redraw;
canvas.onfocus = look;
new ResizeObserver(redraw).observe(find("section", "view"));
find("button", "unmap").onclick = () => edit("remove", chosen()?.path ?? "");
stages.onchange = () => show(chosen()?.rows ?? []);
find("button", "draw").onclick = () => {
  go(drawn(Array.from({ length: 12 }, (_, y) => (y > 2 && y < 9 ? `aa${".".repeat(20)}bb` : ".".repeat(24)))));
};
across.onchange = down.onchange = () => {
  const [width = 1, height = 1] = [[across, rows[0]?.length ?? 1], [down, rows.length]].map(([box, now]) =>
    Math.max(1, Math.min(LARGEST, Number.parseInt(/** @type {HTMLInputElement} */ (box).value) || Number(now))),
  );
  show(Array.from({ length: height }, (_, y) => (rows[y] ?? "").padEnd(width, ".").slice(0, width)));
  go(drawn(rows));
};

document.addEventListener("reveal", (event) => {
  const { detail } = /** @type {CustomEvent<string>} */ (event);
  const faulty = maps.find(({ path }) => [path, `${path}.grid`].includes(detail));
  if (!faulty) return;
  stages.value = faulty.path;
  go({ view: "map" });
  show(faulty.rows ?? []);
  canvas.focus();
});

canvas.onpointerdown = (event) => {
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  [isHeld, cursor] = [true, squareAt(event)];
  stroke(cursor, sign());
};
canvas.onpointermove = (event) => {
  if (isHeld && String(squareAt(event)) !== String(cursor)) stroke(squareAt(event), sign());
};
canvas.onlostpointercapture = () => {
  isHeld = false;
  go({});
};
canvas.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [arrow, [x, y]] = [ARROWS[event.key], cursor];
  if (arrow) stroke(onMap([x + arrow[0], y + arrow[1]]), event.shiftKey ? sign() : "");
  else if (event.key === " " || event.key === "Enter") stroke(cursor, sign());
  else if (SIGN.test(event.key)) stroke(cursor, event.key);
  else return;
  event.preventDefault();
  go({});
};

/** The changes that give a battle this map. It is the one that is shown from then on. @param {string[]} painted */
export function drawn(painted, path = chosen()?.path ?? "map") {
  stages.value = path;
  const { changes, unset } = without(path);
  return { changes: changes.set(`${path}.grid`, JSON.stringify(`${painted.join("\n")}\n`)), unset };
}

/** @param {Form | null} form */
export function showPainter(form) {
  const was = stages.value;
  maps = form?.maps ?? [];
  /** @type {[string, string][]} */
  const choices = maps.map(({ path, stage }) => [path, stage]);
  refill(stages, choices, () => options(choices));
  stages.value = (maps.find(({ path }) => path === was) ?? maps.find((it) => it.rows) ?? maps[0])?.path ?? "";
  find("label", "stage-choice").hidden = form?.kind !== "campaign";
  find("span", "heat-of").textContent = form?.kind === "campaign" ? "Heat, for a fresh party" : "Heat";
  find("div", "painter").hidden = maps.length === 0;
  if (!isHeld) show(chosen()?.rows ?? []);
}

export function battlefields() {
  return maps;
}

function chosen() {
  return maps.find(({ path }) => path === stages.value);
}

/** @param {[string, number[][][]][]} played */
export function showHeat(played) {
  heat = new Map(played);
  redraw();
}

/** @param {string[]} map */
function show(map) {
  rows = map;
  [find("div", "mapless").hidden, find("div", "easel").hidden] = [rows.length > 0, rows.length === 0];
  showValue(across, String(rows[0]?.length ?? ""));
  showValue(down, String(rows.length));
  cursor = onMap(cursor);
  look();
}

/** What the brush paints, if anything. */
function sign() {
  return brush === LOOK ? "" : brush !== ZONE ? brush : /^[a-z\d]$/i.test(zone.value) ? zone.value : "X";
}

/** Moves the cursor, and paints each square on its way. @param {Square} to @param {string} painted */
function stroke(to, painted) {
  const [[x, y], before] = [cursor, String(rows)];
  const steps = Math.max(Math.abs(to[0] - x), Math.abs(to[1] - y), 1);
  for (let step = 0; painted && step <= steps; step += 1) {
    const [column, line] = [Math.round(x + ((to[0] - x) * step) / steps), Math.round(y + ((to[1] - y) * step) / steps)];
    const row = rows[line] ?? "";
    rows = rows.with(line, row.slice(0, column) + painted + row.slice(column + 1));
  }
  cursor = to;
  if (String(rows) !== before) preview(withGoal(drawn(rows), painted));
  look();
}

/** A zone that is painted for a side to take is its goal, and where it goes.
 * @param {ReturnType<typeof drawn>} to @param {string} painted */
function withGoal(to, painted) {
  const side = stages.value.replace(/map$/, painted.toLowerCase());
  const keys = brush === painted && "AB".includes(brush) ? ["goal.take", "goes_to"] : [];
  keys.forEach((key) => to.changes.set(`${side}.${key}`, brush));
  return to;
}

/** Says what the cursor is on, and under "Look" what is seen from there. */
async function look() {
  const [[x, y], asked] = [cursor, String([cursor, rows])];
  const under = rows[y]?.[x] ?? "";
  const place = `Row ${y + 1}, column ${x + 1}: ${TERRAINS.find(([it]) => it === under)?.[1] ?? `Zone ${under}`}.`;
  if (brush !== LOOK || !under) {
    covers = null;
    fill(told, place);
    return redraw();
  }
  const seen = await call("sight", { rows: rows.join("\n"), square: cursor }).catch(() => null);
  if (!seen || brush !== LOOK || asked !== String([cursor, rows])) return;
  covers = seen;
  const parts = Object.entries(COVERS).map(([cover, colour]) => {
    const count = seen.filter((it) => it === cover).length;
    return make("span", {}, swatch(colour), `${cover === "none" ? "no" : cover} cover against ${count}`);
  });
  const sees = ` It sees ${seen.filter(Boolean).length} squares, and has `;
  fill(told, place, ...("#~".includes(under) ? [" Nobody can stand here."] : [sees, ...parts]));
  redraw();
}

function redraw() {
  if (current().view !== "map" || rows.length === 0) return;
  const isPointed = brush === LOOK || document.activeElement === canvas;
  const layers = layer.value ? (heat.get(stages.value) ?? []).map((side) => side[Number(layer.value)] ?? []) : [];
  // Heat of another size is that of an earlier map.
  const shades = layers.filter((side) => side.length === rows.join("").length);
  draw(canvas, rows, { cursor: isPointed ? cursor : null, heat: shades, covers });
}

/** @param {PointerEvent} event */
function squareAt({ clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const [x, y] = [((clientX - left) / width) * (rows[0]?.length ?? 0), ((clientY - top) / height) * rows.length];
  return onMap([Math.floor(x), Math.floor(y)]);
}

/** @param {Square} square @returns {Square} */
function onMap([x, y]) {
  return [Math.max(0, Math.min(x, (rows[0]?.length ?? 0) - 1)), Math.max(0, Math.min(y, rows.length - 1))];
}

/** @param {string} colour */
function swatch(colour) {
  const element = make("i", { className: "swatch" });
  element.style.background = colour;
  return element;
}
