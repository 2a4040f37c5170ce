// What only `ifsim.html` has: projects in the browser's storage, zips, and links.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { downloaded, standalone } from "./harness.js";
import { Project } from "./project.js";

const DUEL = "file=duel.toml&trials=20000";

/** @param {Page} page @param {string} label */
async function choose(page, label) {
  await page.getByLabel("Project", { exact: true }).selectOption({ label });
}

/** @param {Project} project @param {string} path */
async function valueOf(project, path) {
  await project.settled();
  return (await project.control(path)).getByRole("textbox").inputValue();
}

standalone("it opens on an example with the terminal's figures, and fetches nothing", async (project, page) => {
  /** @type {string[]} */
  const fetched = [];
  page.on("request", (request) => /^(data|blob|file):/.test(request.url()) || fetched.push(request.url()));
  await page.goto(project.address.replace(/#.*/, ""));
  await project.agreesWithItsCommand();
  assert.match(await project.text(".kept"), /kept in this browser only/);
  await project.open(`${DUEL}&view=cards`);
  assert((await page.locator(".sheet div svg").count()) > 2);
  assert.deepEqual(fetched, []);
});

standalone("saved work survives a restart, and two tabs lose none of it", async (project, page) => {
  const other = new Project(await page.context().newPage(), project);
  await project.open(DUEL);
  await other.open("file=duel.toml&trials=1000");
  await page.bringToFront();
  await project.type("field.distance", "17");
  await project.save();
  await other.page.bringToFront();
  await other.type("a.medkits", "2");
  await other.save();
  await Promise.all([page.close(), other.page.close()]);
  const later = new Project(await page.context().newPage(), project);
  await later.open(DUEL);
  assert.deepEqual([await valueOf(later, "field.distance"), await valueOf(later, "a.medkits")], ["17", "2"]);
  await later.page.getByText("No changes yet").waitFor();
});

standalone("a full storage refuses a save, and keeps both the files and the changes", async (project, page) => {
  await project.open(`${DUEL}&set=field.distance=17`);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = function () {
      Object.defineProperty(this.transaction, "error", { value: new DOMException("", "QuotaExceededError") });
      this.transaction.abort();
      IDBObjectStore.prototype.put = () => /** @type {never} */ (null);
      return /** @type {never} */ (null);
    };
  });
  await project.press("Save");
  await page.locator(".plan li").first().waitFor();
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await page.getByText("there is no room left").waitFor();
  await page.reload();
  assert.equal(await valueOf(project, "field.distance"), "17");
  assert.match(await project.save(), /duel.tomlField: Distance: 17/);
});

standalone("a project goes out as a zip that the terminal reads, and comes in as a new one", async (project, page) => {
  await project.open(`${DUEL}&set=field.distance=17`);
  await project.save();
  const [, whole] = await downloaded(page, () => choose(page, "Download as a zip"));
  project.empty();
  const zip = join(project.folder, "Mine.zip");
  writeFileSync(zip, whole);
  assert.equal(spawnSync("unzip", ["-q", zip], { cwd: project.folder }).status, 0);
  assert.match(project.read("duel.toml"), /distance = 17/);
  await project.agreesWithItsCommand();

  const bringIn = (/** @type {Buffer} */ buffer) =>
    page.locator("#zip").setInputFiles({ name: "Mine.zip", mimeType: "application/zip", buffer });
  await bringIn(whole.subarray(0, 500));
  await page.getByText("damaged, or has been cut short").waitFor();
  await project.press("Close");
  await bringIn(whole);
  await page.getByText("“Mine” is kept").waitFor();
  await project.open(DUEL);
  assert.equal(await valueOf(project, "field.distance"), "17");
});

standalone("a link opens with the same figures elsewhere, as text, and beside the reader's work", async (project) => {
  await project.open(`${DUEL}&set=b.cover=heavy&set=${encodeURIComponent('a.name="<img src=x onerror=alert(1)>"')}`);
  const finding = await project.text(".finding");
  await project.press("Share");
  const link = await project.page.getByLabel("Link").inputValue();

  const reader = await project.elsewhere();
  await reader.open(`${DUEL}&set=field.distance=3`);
  await reader.save();
  await reader.page.evaluate((to) => void (location.href = to), link);
  await reader.page.getByText("“Shared duel” is kept").waitFor();
  assert.equal(await reader.text(".finding"), finding);
  assert.match(finding, /<img/);
  await reader.save();
  await choose(reader.page, "Examples");
  await reader.page.getByText("“Examples” is kept").waitFor();
  await reader.open(DUEL);
  assert.equal(await valueOf(reader, "field.distance"), "3");
  assert.doesNotMatch(await reader.text(".finding"), /<img/);

  await reader.page.evaluate((to) => void (location.href = to), link.slice(0, -200));
  await reader.page.getByText("damaged, or has been cut short").waitFor();
});

standalone("a long study shows progress, and Cancel leaves its best so far", async (project) => {
  const { page } = project;
  await project.goto("file=frontier/skirmish.toml&view=balance&set=play=simple&set=units.marine.cost=4");
  await page.locator("#tally", { hasText: "trials" }).waitFor();
  await page.locator(".partial").waitFor();
  await project.press("Cancel");
  assert.match(await project.text(".partial"), /^Partial.*Marine/i);
  await project.goto(DUEL);
  await project.agreesWithItsCommand();
});
