// What a designer must not lose, or be misled by.

import assert from "node:assert/strict";
import { downloaded, scene } from "./harness.js";

const FEW = "trials=200";
/** A flag, a command, a table of a file, or a dotted path. */
const TERMINAL_WORDS = /--[a-z]|ifsim [a-z]|\[[a-z]+\]|\b(a|b|units|rules|field|score|win|equipment)\.[a-z]/;

scene("a heist that is saved as another still follows the file of its battle", async (project, page) => {
  await project.open(`file=heist-gone-loud.toml&${FEW}&set=targets.vault.sensors.guards.pool=12`);
  await project.make("Save as…", "Alert");
  await page.waitForURL(/file=alert/);
  const mission = '[data-figure="mission"] .reading';
  const before = await project.text(mission);
  project.write("lobby-fight.toml", `${project.read("lobby-fight.toml")}\n[units.trooper]\narmor = 50\n`);
  await page.getByText("has been read again").waitFor();
  await page.locator(mission).filter({ hasNotText: before }).waitFor();
});

scene("the arrow keys only move through a menu, and Enter then acts", async (project, page) => {
  await project.open(`file=squads.toml&${FEW}&set=b.cover=heavy`);
  const [menu, leader] = ["Scenario", "Side a: Leader"].map((name) => page.getByLabel(name, { exact: true }));
  assert(menu && leader);
  await menu.press("ArrowUp");
  await page.getByLabel("File", { exact: true }).press("ArrowDown");
  await page.getByLabel("Add a unit to side a").press("ArrowDown");
  for (const key of ["ArrowUp", "ArrowUp", "ArrowDown"]) await leader.press(key);
  assert.deepEqual([project.asked().get("file"), ...project.asked().getAll("set")], ["squads.toml", "b.cover=heavy"]);
  await leader.press("Enter");
  await page.waitForURL(/a.leader=trooper/);

  await menu.selectOption("negotiation.toml");
  await page.waitForURL(/negotiation/);
  await menu.selectOption("squads.toml");
  await page.waitForURL(/squads.toml.*b.cover=heavy/);
});

scene("a sight that is not set has no limit, and a count of 0 keeps its slider", async (project, page) => {
  await project.open(`file=duel.toml&${FEW}`);
  const [box, slider] = /** @type {const} */ (["textbox", "slider"]).map((role) =>
    page.getByRole(role, { name: "Field: Sight" }),
  );
  assert(box && slider);
  assert.equal(await box.getAttribute("placeholder"), "no limit");
  assert.equal(await slider.inputValue(), await slider.getAttribute("max"));
  await slider.fill("3");
  await project.save();
  await box.fill("");
  await box.press("Enter");
  await page.locator(".chip", { hasText: "Sight removed" }).waitFor();
  await project.settled();
  assert.equal(await slider.getAttribute("aria-valuetext"), "no limit");

  await page.getByLabel("Add a unit to side a").selectOption({ label: "Raider" });
  for (const name of ["Side a: Raider", "Side b: Sentinel Unit"]) {
    await page.getByRole("slider", { name }).fill("0");
    await project.settled();
    assert.equal(await page.getByRole("slider", { name }).inputValue(), "0");
  }
});

scene("typing is not disturbed by a result, and a typo in the file is blamed", async (project, page) => {
  const duel = project.read("duel.toml");
  await project.open(`file=duel.toml&view=sweep&${FEW}&set=units.vanguard.armor=1`);
  await page.getByLabel("Values").fill("1..");
  project.write("duel.toml", `seed = 5\n${duel}`);
  await page.locator('#seed[placeholder="5"]').waitFor();
  assert.match(await project.text("#report"), /seed 5/);
  await page.keyboard.type("3");
  assert.equal(await page.getByLabel("Values").inputValue(), "1..3");

  project.write("duel.toml", duel.replace("include", "includ"));
  await page.getByText("The line in the file").click();
  await page.getByRole("button", { name: "Run again" }).click();
  await project.settled();
  await page.locator("#notices pre", { hasText: "includ =" }).waitFor();
  assert.doesNotMatch(await project.text("#notices"), /Armor/);
});

scene("a long study shows its progress, and stays cancelled after a double click", async (project, page) => {
  await project.goto("file=platoons.toml&view=sensitivity&trials=100000000");
  await page.locator("progress[value]").waitFor();
  await page.getByRole("button", { name: "Cancel" }).dblclick({ delay: 100 });
  assert.equal(await project.text("#status"), "Cancelled");
  assert.equal(await project.text("#report"), "");
  await project.tab("Odds tables");
  await project.agreesWithItsCommand();
});

scene("a point of a sweep that cannot be played is marked in its table and its chart", async (project) => {
  await project.open(`file=duel.toml&${FEW}`);
  await project.press("Sweep Side a: Stance");
  assert.match(await project.text(".table tbody"), /cautious.*\nrushn\/a†/);
  assert.match(await project.text(".note"), /† “Side a: Stance” = rush cannot be played: the stance rush needs a map/);
  assert.match(await project.text(".chart .wide"), /some values cannot be played: see † in the table/);
});

scene("a trace and a chart that are downloaded say what was changed, in their names too", async (project, page) => {
  const download = async (/** @type {string} */ query, /** @type {string} */ file) => {
    await project.open(`file=duel.toml&${FEW}&${query}`);
    await page.getByText("Download", { exact: true }).click();
    const link = page.locator("#files").getByLabel(file).first();
    return (await downloaded(page, () => link.click())).join("\n");
  };
  const trace = await download("view=trace&set=b.cover=heavy", "report.html");
  assert.match(trace, /^duel.trace.b.cover=heavy.report.html\n[^]*with “Side b: Cover” = heavy/);
  const chart = await download("view=compare&set=b.cover=light", ".svg");
  assert.match(chart, /^duel.compare.b.cover=light.\w+.svg\n[^]*“Side b: Cover” = light/);
});

scene("hints, warnings, errors and reports are in the page's own words", async (project, page) => {
  const tune = "view=tune&tune.path=rules.build.attribute_points&tune.range=12,13";
  /** @type {[query: string, words: RegExp][]} */
  const cases = [
    [`${tune}&tune.figure=rounds`, /a range like 3\.\.6[^]*without “Builds: Respent at best”/],
    [`${tune}&tune.figure=win.a&tune.goal=50`, /a range like 40%\.\.60%[^]*Should be[^]*add a % sign/],
    ["view=sweep&sweep.path=equipment.kevlar_vest.armor", /Score of Vanguard Guard by “Kevlar vest: Armor”/],
    ["view=sensitivity&sensitivity.unit=sentinel", /The Sensitivity tab/],
    ["view=league&league.size=0", /Units on each side/],
    ["set=a.tactic=flank&set=a.units.nobody=1", /The change to Side a: Nobody does not fit/],
    ["set=a.tactic=flank", /Side a: Tactic[^]*Add “Leader”/],
  ];
  for (const [query, words] of cases) {
    await project.open(`file=duel.toml&trials=50&${query}`);
    const shown = await page.locator("#view").innerText();
    assert.match(shown, words);
    assert.doesNotMatch(shown, TERMINAL_WORDS);
  }
});
