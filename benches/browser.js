// Times ifsim.html against the native program, each on one thread, in Chromium:
// `cargo build --release && node src/browser/build.js && node benches/browser.js`

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** @type {typeof import("../tests/browser/node_modules/playwright-core")} */
const { chromium } = createRequire(new URL("../tests/browser/", import.meta.url))("playwright-core");
const { IFSIM = "target/release/ifsim", IFSIM_HTML = "target/ifsim.html" } = process.env;
const CHROMIUM = process.env.CHROMIUM ?? spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout.trim();
const address = pathToFileURL(resolve(IFSIM_HTML)).href;

/** Each scenario, its trials, and how many times slower it may be. @type {[string, number, number][]} */
const CASES = [
  ["boss.toml", 2_000_000, 8],
  ["squads.toml", 1_000_000, 8],
  ["specialists.toml", 300_000, 8],
  ["frontier/airlock.toml", 60_000, 2],
];

/** @param {string} what @param {number} figure @param {number} most @param {string} unit */
function tell(what, figure, most, unit) {
  const verdict = figure > most ? "OVER" : "ok  ";
  console.log(`${figure.toFixed(2).padStart(7)} ${unit.padEnd(2)} (at most ${most})  ${verdict}  ${what}`);
}

/** The seconds that some trials add to a run of few. @param {(trials: number) => Promise<number>} time
 * @param {number} trials */
async function added(time, trials) {
  const few = await time(100);
  return (await time(trials)) - few;
}

const [browser, out] = [await chromium.launch({ executablePath: CHROMIUM }), mkdtempSync(join(tmpdir(), "ifsim-"))];
const page = await browser.newPage();
/** The seconds from opening the page until it has this. @param {string} query @param {string} selector */
async function until(query, selector) {
  await page.goto("about:blank");
  await page.goto(address + query, { waitUntil: "commit" });
  const seen = (/** @type {string} */ it) => document.querySelector(it) && performance.now() / 1000;
  return Number(await (await page.waitForFunction(seen, selector, { polling: 20, timeout: 0 })).jsonValue());
}

tell("the file", statSync(IFSIM_HTML).size / 1e6, 8, "MB");
const starts = [];
while (starts.length < 5) starts.push(await until("", "#scoreboard:not([hidden])"));
const [, , median = NaN, , slowest = NaN] = starts.sort((one, other) => one - other);
tell(`the first result: the median of five, of which the slowest took ${slowest.toFixed(2)} s`, median, 2, "s");
for (const [file, trials, most] of CASES) {
  const native = await added(async (count) => {
    const start = performance.now();
    const flags = ["--set", "play=simple", "--threads", "1", "--trials", String(count), "--out", out];
    spawnSync(IFSIM, ["run", join("scenarios", file), ...flags]);
    return (performance.now() - start) / 1000;
  }, trials);
  // A sweep of one point plays just these trials. A result would add first estimates, and the unchanged file.
  const sweep = `#file=${file}&view=sweep&sweep.path=play&sweep.range=simple`;
  const inPage = await added((count) => until(`${sweep}&trials=${count}`, ".finding"), trials);
  tell(`${file}, against ${native.toFixed(2)} s`, inPage / native, most, "x");
}
await browser.close();
rmSync(out, { recursive: true });
