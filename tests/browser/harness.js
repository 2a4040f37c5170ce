// Gives each test a copy of the shipped scenarios, a server over it, and a page of a headless browser.
// `cargo test` runs these tests, and names the programs in IFSIM and CHROMIUM. FIREFOX names one to use instead.
// With IFSIM_HTML, the page is that file in place of the server, and has the copy as its folder.

/** @import { Browser, Page, Route } from "playwright-core" */
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { after, test } from "node:test";
import { chromium, firefox } from "playwright-core";
import { lend } from "./disk.js";
import { Project, VIEWPORT } from "./project.js";

/** @typedef {(project: Project, page: Page) => Promise<void>} Body */

const { IFSIM, CHROMIUM, FIREFOX, IFSIM_HTML, PAGE_FROM_DISK } = process.env;
assert(IFSIM && (CHROMIUM || FIREFOX), "Run these with `cargo test --test cli -- --ignored browser`.");
/** Started by the first test: in a file that has none for this form of the page, nothing would close it.
 * @type {Promise<Browser> | undefined} */
let browser;
const downloadsPath = mkdtempSync(join(tmpdir(), "ifsim-downloads-"));
after(async () => {
  await (await browser)?.close();
  rmSync(downloadsPath, { recursive: true });
});

function launch() {
  if (FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX, downloadsPath });
  return chromium.launch({ executablePath: CHROMIUM });
}

/** The name and the bytes of the file that `click` downloads.
 * @param {Page} page @param {() => Promise<unknown>} click @returns {Promise<[string, Buffer]>} */
export async function downloaded(page, click) {
  if (!FIREFOX) {
    const [download] = await Promise.all([page.waitForEvent("download"), click()]);
    return [download.suggestedFilename(), readFileSync(await download.path())];
  }
  // Playwright tells of no download that a script starts in Firefox, so its folder is watched.
  const earlier = readdirSync(downloadsPath);
  await click();
  for (let tries = 0; tries < 600; tries++, await sleep(100)) {
    const [name, ...unfinished] = readdirSync(downloadsPath).filter((it) => !earlier.includes(it));
    if (!name || name.endsWith(".part") || unfinished.length) continue;
    const bytes = readFileSync(join(downloadsPath, name));
    if (bytes.length) return [name, bytes];
  }
  assert.fail("nothing was downloaded");
}

/** Serves the page as it is on disk, which spares a build. @param {Route} route */
function fromDisk(route) {
  const name = new URL(route.request().url()).pathname.slice(1) || "index.html";
  if (name === "report.css" || route.request().url().startsWith("file:")) return route.continue();
  return route.fulfill({ path: fileURLToPath(new URL(`../../src/web/page/${name}`, import.meta.url)) });
}

/** A test, which also fails if the page throws, opens an alert or breaks its security policy.
 * @param {string} name @param {Body} begin @param {Body} body */
function define(name, begin, body) {
  test(name, { timeout: 300_000 }, async () => {
    browser ??= launch();
    const context = await (await browser).newContext({ viewport: VIEWPORT });
    const page = await context.newPage();
    /** @type {string[]} */
    const mishaps = [];
    page.on("pageerror", (error) => mishaps.push(String(error)));
    page.on("dialog", (dialog) => (mishaps.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
    page.on("console", (line) => /Security.Policy/.test(line.text()) && mishaps.push(line.text()));
    const home = mkdtempSync(join(tmpdir(), "ifsim-"));
    const address = IFSIM_HTML ? `${pathToFileURL(IFSIM_HTML)}#test=` : "";
    const project = new Project(page, { folder: join(home, "scenarios"), address });
    cpSync(new URL("../../scenarios", import.meta.url), project.folder, { recursive: true });
    try {
      await begin(project, page);
      await body(project, page);
      assert.deepEqual(mishaps, []);
    } finally {
      await context.close();
      await project.stop?.();
      rmSync(home, { recursive: true });
    }
  });
}

/** @type {Body} */
async function serve(project, page) {
  if (PAGE_FROM_DISK) await page.route(/\/(\w+\.(js|css))?(\?.*)?$/, fromDisk);
  await project.serve("0");
}

/** @type {Body} */
async function openFolder(project, page) {
  await lend(page.context(), project.folder);
  await page.goto(project.address);
  await page.getByLabel("Project", { exact: true }).selectOption("Open a folder on this computer…");
  await page.getByText("saved into the folder").waitFor();
}

/** A test of either form of the page. @param {string} name @param {Body} body */
export function scene(name, body) {
  define(name, IFSIM_HTML ? openFolder : serve, body);
}

/** A test of `ifsim serve` alone. @param {string} name @param {Body} body */
export function served(name, body) {
  if (!IFSIM_HTML) define(name, serve, body);
}

/** A test of `ifsim.html` alone, in a fresh profile. @param {string} name @param {Body} body */
export function standalone(name, body) {
  if (IFSIM_HTML) define(name, async () => {}, body);
}
