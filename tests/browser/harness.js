// Gives each test a copy of the shipped scenarios, a server over it, and a page of a headless browser.
// `cargo test` runs these tests, and names the programs in IFSIM and CHROMIUM. FIREFOX names one to use instead.

/** @import { Locator, Page, Route } from "playwright-core" */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { after, test } from "node:test";
import { chromium, firefox } from "playwright-core";
import { GROUPS, viewOf } from "../../src/web/page/views.js";

const { IFSIM, CHROMIUM, FIREFOX, PAGE_FROM_DISK } = process.env;
assert(IFSIM && (CHROMIUM || FIREFOX), "Run these with `cargo test --test cli -- --ignored browser`.");
const ifsim = IFSIM;
const browser = FIREFOX
  ? await firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX })
  : await chromium.launch({ executablePath: CHROMIUM });
const home = mkdtempSync(join(tmpdir(), "ifsim-home-"));
after(() => browser.close().then(() => rmSync(home, { recursive: true })));

export class Project {
  folder = mkdtempSync(join(tmpdir(), "ifsim-"));
  address = "";

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    cpSync(new URL("../../scenarios", import.meta.url), this.folder, { recursive: true });
  }

  /** Starts the server, until `stop`. @param {string} port */
  async serve(port) {
    const env = { ...process.env, HOME: home, USERPROFILE: home };
    const args = ["serve", "--port", port];
    const server = spawn(ifsim, args, { cwd: this.folder, env, stdio: ["ignore", "pipe", "inherit"] });
    const exited = once(server, "exit");
    this.address = /http:\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "";
    this.stop = () => (server.kill(), exited);
  }

  /** What a command prints. @param {string} line */
  run(line) {
    const words = [...line.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(([word, one, other]) => one ?? other ?? word);
    const { status, stdout, stderr } = spawnSync(ifsim, words.slice(1), { cwd: this.folder, encoding: "utf8" });
    // An unmet goal or expectation is an answer too.
    assert(status === 0 || (status === 1 && stdout), `${line}: ${stderr}`);
    return stdout;
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** @param {string} name @param {string} text */
  write(name, text) {
    writeFileSync(join(this.folder, name), text);
  }

  /** @param {string} query */
  async open(query) {
    await this.page.goto(`${this.address}&${query}`);
    await this.settled();
  }

  /** Waits until the view has its last word. */
  async settled() {
    await this.page.locator('#view[aria-busy="false"]').waitFor({ state: "attached" });
  }

  /** @param {string} selector */
  async text(selector) {
    await this.settled();
    return (await this.page.locator(selector).first().textContent()) ?? "";
  }

  /** @param {string} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Opens a section of the controls, or a view under its question. @param {string} name */
  async tab(name) {
    const tab = (/** @type {string} */ name) => this.page.getByRole("tab", { name, exact: true });
    const question = GROUPS.find(([, ids]) => ids.some((id) => viewOf(id).label === name))?.[0];
    if (question && !(await tab(name).isVisible())) await tab(question).click();
    await tab(name).click();
  }

  /** Chooses from a card's "Add" menu. @param {string} owner @param {string} label */
  add(owner, label) {
    return this.page.getByLabel(`Add to ${owner}`, { exact: true }).selectOption({ label });
  }

  /** Chooses from the "File" menu. @param {string} action */
  file(action) {
    return this.page.getByLabel("File", { exact: true }).selectOption(action);
  }

  /** Presses a button that asks for a name, and gives it one. @param {string} button @param {string} name */
  async make(button, name) {
    await this.press(button);
    await this.name(name);
  }

  /** Drops files on the page, all with one text. @param {string} name @param {string} text @param {string[]} more */
  drop(name, text, ...more) {
    const drop = (/** @type {Element} */ target, /** @type {string[]} */ [text = "", ...names]) => {
      const dataTransfer = new DataTransfer();
      names.forEach((name) => dataTransfer.items.add(new File([text], name)));
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    };
    return this.page.locator("header.top").evaluate(drop, [text, name, ...more]);
  }

  /** Finds a control as a user does, and gives its row. @param {string} path */
  async control(path) {
    await this.page.getByRole("searchbox").fill(path);
    return this.page.locator(`.control[data-path="${path}"]`);
  }

  /** @param {string} path @param {string} value */
  async type(path, value) {
    await this.enter((await this.control(path)).getByRole("textbox"), value);
  }

  /** Types with real keys, since Firefox tells of no change where a script has filled a box.
   * @param {Locator} box @param {string} text */
  async enter(box, text) {
    await box.selectText();
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  /** Answers the dialog that asks for a name. @param {string} name */
  async name(name) {
    await this.page.getByRole("dialog").getByLabel("Name").fill(name);
    await this.page.keyboard.press("Enter");
    await this.page.getByRole("dialog").waitFor({ state: "hidden" });
  }

  /** Saves in place, and gives what the dialog said that it would do. */
  async save() {
    await this.press("Save");
    await this.page.locator(".plan li").first().waitFor();
    const plan = await this.page.locator(".plan").textContent();
    await this.page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
    await this.page.getByRole("dialog").waitFor({ state: "hidden" });
    await this.page.getByText("No changes yet").waitFor();
    await this.settled();
    return plan ?? "";
  }

  /** Leaves the folder empty. */
  empty() {
    readdirSync(this.folder).forEach((name) => rmSync(join(this.folder, name), { recursive: true }));
  }

  /** Asserts that the view's own command line prints the finding, or its figures where the page has other words. */
  async agreesWithItsCommand() {
    const [finding, line] = [await this.text(".finding"), await this.text("#command")];
    const figures = finding.match(/[\d.]+(%( ± [\d.]+\d)?| ± [\d.]+\d)/g) ?? [finding];
    const printed = this.run(line).replace(/\s+/g, " ");
    figures.reduce((from, figure) => {
      assert(printed.includes(figure, from), `${line} does not say ${figure}, as in: ${finding}`);
      return printed.indexOf(figure, from) + figure.length;
    }, 0);
  }
}

/** Serves the page as it is on disk, which spares a build. @param {Route} route */
function fromDisk(route) {
  const name = new URL(route.request().url()).pathname.slice(1) || "index.html";
  if (name === "report.css" || route.request().url().startsWith("file:")) return route.continue();
  return route.fulfill({ path: fileURLToPath(new URL(`../../src/web/page/${name}`, import.meta.url)) });
}

/** A test, which also fails if the page throws, opens an alert or breaks its security policy.
 * @param {string} name @param {(project: Project, page: Page) => Promise<void>} body */
export function scene(name, body) {
  test(name, { timeout: 180_000 }, async () => {
    const context = await browser.newContext({ viewport: { width: 1400, height: 900 } });
    const page = await context.newPage();
    page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
    /** @type {string[]} */
    const mishaps = [];
    page.on("pageerror", (error) => mishaps.push(String(error)));
    page.on("dialog", (dialog) => (mishaps.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
    page.on("console", (line) => line.text().includes("Security Policy") && mishaps.push(line.text()));
    if (PAGE_FROM_DISK) await page.route(/\/(\w+\.(js|css))?(\?.*)?$/, fromDisk);
    const project = new Project(page);
    try {
      await project.serve("0");
      await body(project, page);
      assert.deepEqual(mishaps, []);
    } finally {
      await context.close();
      await project.stop?.();
      rmSync(project.folder, { recursive: true });
    }
  });
}
