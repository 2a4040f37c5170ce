// The studies, and the reports that leave the workbench.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { downloaded, scene } from "./harness.js";

const TRAINED = ["combat", "endurance", "perception", "leadership", "hacking", "charisma"];

scene("one click sweeps a control, and its CSV is the command line's", async (project, page) => {
  await project.open("file=squads.toml&trials=10000&set=b.cover=light");
  await page.getByRole("button", { name: "Sweep Side a: Cover" }).click();
  const line = await project.text("#command");
  assert.equal(line, "ifsim sweep squads.toml --set b.cover=light --vary a.cover=none,light,heavy --trials 10000");
  await page.locator(".chart svg:visible").waitFor();
  await page.getByText("Download", { exact: true }).click();
  const [name, bytes] = await downloaded(page, () => page.getByLabel("sweep.csv").click());
  assert.equal(name, "squads.sweep.a.cover.b.cover=light.sweep.csv");
  assert.equal(String(bytes), project.run(`${line} --format csv`));
});

scene("one click tunes a control, to the file's goal or to another", async (project, page) => {
  await project.open("file=squads.toml&trials=10000");
  await page.getByRole("button", { name: "Tune Side b: Raider to a goal" }).click();
  assert.match(await project.text(".finding"), /^Nothing needs to change.*should be 45% to 60%/);
  await page.getByLabel("Goal for").selectOption("score.a");
  await project.enter(page.getByRole("textbox", { name: "Should be" }), "0..30%");
  assert.match(await project.text("#command"), /--goal "score.a=0..30%"/);
  await page.getByRole("button", { name: /^Apply “Side b: Raider” = \d+$/ }).click();
  assert.match(await project.text("#changes"), /Side b: Raider \d/);
  assert(Number.parseFloat(await project.text(".hero .main .reading")) < 30);
});

scene("every tab gives its command line's answer", async (project, page) => {
  await project.open("file=negotiation.toml&trials=200&set=rules.dice.sixes=double");
  for (const name of ["Sweep", "Sensitivity", "League", "Odds tables", "Book", "Test", "Trace"]) {
    await project.tab(name);
    await project.agreesWithItsCommand();
    assert.match(await project.text("#command"), /--set rules.dice.sixes=double/);
  }
  await page.getByRole("button", { name: "Roll again" }).click();
  assert.match(await project.text(".report h1"), /seed 2$/);
});

scene("changes are compared, a build is tried, and a league is narrowed", async (project, page) => {
  const small = `kind = "check"
    check = { unit = "ann", talent = "combat", dr = 4 }
    rules.build = { attribute_points = 7, talent_points = 6 }
    [units.ann]
    ${["mind = 3", "body = 2", "spirit = 2", ...TRAINED.map((talent) => `${talent} = 1`)].join("\n")}`;
  project.write("small.toml", small);
  await project.open("file=small.toml&trials=200&set=check.dr=5&view=compare");
  assert.match(await project.text("#command"), /^ifsim compare small.toml --change check.dr=5/);
  await project.agreesWithItsCommand();
  await project.tab("Builds");
  await project.agreesWithItsCommand();
  const best = /scores ([\d.]+%)/.exec(await project.text(".finding"))?.[1];
  await page.getByRole("button", { name: "Try this: no. 1" }).click();
  await project.tab("Builds");
  assert((await project.text(".finding")).includes(`Your own scores ${best}`));
  await project.open("file=duel.toml&trials=200&view=league&league.units=raider,trooper");
  await page.getByRole("group", { name: "Only these" }).getByLabel("Warlord").check();
  assert.match(await project.text("#command"), /--units "?raider,trooper,warlord/);
  await project.agreesWithItsCommand();
});

scene("a unit named like a script stays text, in the workbench and in the reports", async (project, page) => {
  const name = "<script>alert(1)</script>";
  const image = "<img src=x onerror=alert(2)>";
  project.write("odd.toml", `include = ["duel.toml"]\nname = "${image}"\nunits.vanguard.name = "${name}"\n`);
  const isText = async (/** @type {string} */ where) => {
    assert((await page.locator(where).first().textContent())?.includes(name), where);
    assert.equal(await page.locator('body script, img[src="x"]').count(), 0);
  };
  await project.goto("");
  await page.getByRole("link", { name: image }).click();
  await project.settled();
  for (const where of [".hero", "#cards", ".finding", ".chart", ".table"]) await isText(where);
  for (const view of ["league", "trace"]) {
    await project.open(`file=odd.toml&view=${view}&trials=100`);
    await isText("#report");
  }
  await project.open(`file=odd.toml&set=${encodeURIComponent(`a.cover=${name}`)}`);
  for (const where of ["#changes", "#notices"]) await isText(where);

  project.run("ifsim run odd.toml duel.toml --trials 100");
  project.run("ifsim book odd.toml --trials 100");
  for (const file of ["odd/report.html", "index.html", "odd.book/report.html"]) {
    await page.goto(pathToFileURL(join(project.folder, "output", file)).href);
    await isText("main");
  }
});

scene("a report fetches nothing, and it and the workbench fit a phone", async (project, page) => {
  const overflow = (/** @type {string} */ selector) =>
    page.locator(selector).evaluate((element) => element.scrollWidth - element.clientWidth);
  await page.setViewportSize({ width: 360, height: 740 });
  await project.open("file=squads.toml&trials=1000&set=a.cover=heavy");
  await page.getByRole("button", { name: "Controls" }).click();
  assert.deepEqual(await Promise.all(["html", ".stage", "#cards"].map(overflow)), [0, 0, 0]);

  project.run("ifsim run squads.toml --trials 1000");
  const report = pathToFileURL(join(project.folder, "output", "squads", "report.html")).href;
  await page.goto("about:blank");
  /** @type {string[]} */
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(report);
  assert.deepEqual(fetched.filter((url) => url !== report), []);
  assert.equal(await overflow("html"), 0);
  const label = await page.locator(".chart text:visible", { hasText: "Share of fights" }).first().boundingBox();
  assert((label?.height ?? 0) >= 9, "a chart's text is too small to read");
});
