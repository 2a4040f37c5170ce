// A folder of scenarios and a page on it, with what a user can do there.

/** @import { Locator, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GROUPS, viewOf } from "../../src/web/page/views.js";

const { IFSIM: ifsim = "", IFSIM_HTML } = process.env;
export const VIEWPORT = { width: 1400, height: 900 };

export class Project {
  /** @param {Page} page @param {{ folder: string, address: string }} where */
  constructor(page, { folder, address }) {
    this.page = page;
    this.folder = folder;
    this.address = address;
    page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
  }

  /** The same in a fresh profile. */
  async elsewhere() {
    const context = await this.page.context().browser()?.newContext({ viewport: VIEWPORT });
    assert(context);
    this.page.context().on("close", () => context.close());
    return new Project(await context.newPage(), this);
  }

  /** Starts the server, until `stop`. @param {string} port */
  async serve(port) {
    const home = join(this.folder, "..");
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
  async goto(query) {
    if (IFSIM_HTML) await this.page.goto("about:blank");
    await this.page.goto(`${this.address}&${query}`);
  }

  /** What the page's address holds. */
  asked() {
    const { search, hash } = new URL(this.page.url());
    return new URLSearchParams(search || hash.slice(1));
  }

  /** @param {string} query */
  async open(query) {
    await this.goto(query);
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
