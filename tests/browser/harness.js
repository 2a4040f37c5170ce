// Gives each test a copy of the shipped scenarios, a server over it, and a page of headless Chromium.
// `cargo test` runs these tests, and names the two programs in IFSIM and CHROMIUM.

/** @import { Page, Route } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const { IFSIM, CHROMIUM, PAGE_FROM_DISK } = process.env;
assert(IFSIM && CHROMIUM, "Run these with `cargo test --test cli browser`.");
const ifsim = IFSIM;
const browser = await chromium.launch({ executablePath: CHROMIUM });
after(() => browser.close());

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
    const server = spawn(ifsim, ["serve", "--port", port], { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
    const exited = once(server, "exit");
    this.address = /http:\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "";
    this.stop = () => (server.kill(), exited);
  }

  /** What a command prints. @param {string} line Without quotes. */
  run(line) {
    return execFileSync(ifsim, line.split(" ").slice(1), { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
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
    await this.page.goto(`${this.address}?${query}`);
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

  /** Finds a control as a user does, and gives its row. @param {string} path */
  async control(path) {
    await this.page.getByRole("searchbox").fill(path);
    return this.page.locator(`.control[data-path="${path}"]`);
  }

  /** @param {string} path @param {string} value */
  async type(path, value) {
    const box = (await this.control(path)).getByRole("textbox");
    await box.fill(value);
    await box.press("Enter");
  }

  /** Answers the dialog that asks for a name. @param {string} name */
  async name(name) {
    await this.page.getByRole("dialog").getByLabel("Name").fill(name);
    await this.page.keyboard.press("Enter");
    await this.page.getByRole("dialog").waitFor({ state: "hidden" });
  }

  /** Saves in place, and gives what the dialog said that it would do. */
  async save() {
    await this.page.getByRole("button", { name: "Save", exact: true }).click();
    await this.page.locator(".plan li").first().waitFor();
    const plan = await this.page.locator(".plan").textContent();
    await this.page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
    await this.page.getByText("No changes yet").waitFor();
    return plan ?? "";
  }

  /** Leaves the folder empty. */
  empty() {
    readdirSync(this.folder).forEach((name) => rmSync(join(this.folder, name), { recursive: true }));
  }

  /** Asserts that the finding is the one that the view's own command line prints. */
  async agreesWithItsCommand() {
    const [finding, line] = [await this.text(".finding"), await this.text("#command")];
    assert(this.run(line).replace(/\s+/g, " ").includes(finding), `${line} does not say: ${finding}`);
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
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    page.setDefaultTimeout(60_000);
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
      await page.close();
      await project.stop?.();
      rmSync(project.folder, { recursive: true });
    }
  });
}
