// Changing a scenario.

import assert from "node:assert/strict";
import { scene, served } from "./harness.js";

const SQUADS = "file=squads.toml&trials=20000";
const MAIN = ".hero .main .reading";

scene("a scenario is picked, a DR is changed, and the figure is the command line's", async (project, page) => {
  await project.goto("");
  await page.getByRole("link", { name: "squads.toml" }).click();
  await page.locator(MAIN).waitFor();
  await page.getByRole("combobox", { name: "Trials" }).selectOption("100000");
  const unchanged = await project.text(MAIN);
  assert(project.run("ifsim run squads.toml --trials 100000").includes(unchanged));

  await (await project.control("rules.dr.attack")).getByRole("slider").fill("5");
  const changed = await project.text(MAIN);
  assert.notEqual(changed, unchanged);
  assert.equal(await project.text("#command"), "ifsim run squads.toml --set rules.dr.attack=5 --trials 100000");
  const csv = project.run(`${await project.text("#command")} --format csv`);
  const score = /,score,a,([\d.]+)/.exec(csv);
  assert.equal(changed.split(" ")[0], `${(100 * Number(score?.[1])).toFixed(1)}%`);
  assert.equal(await project.text(".hero .before .reading"), unchanged);
  assert.match(await project.text(".hero .difference"), /^[+-]\d+\.\d ± 0\.\d percentage points$/);
  await project.agreesWithItsCommand();
});

scene("an illegal build says why, until the point is taken from elsewhere", async (project, page) => {
  await project.open(SQUADS);
  await project.type("units.vanguard.body", "6");
  const card = page.locator('[data-card="units.vanguard"]');
  await card.getByText("Vanguard Guard's attributes add up to 13, and the budget is 12").waitFor();
  assert.match(await project.text(".hero .main"), /Illegal build/);
  assert.match(await project.text("#notices"), /Take 1 away/);
  await page.getByRole("tab", { name: "Units" }).click();
  await card.getByText("1 over").waitFor();

  await project.type("units.vanguard.mind", "3");
  await card.getByText("Legal", { exact: true }).waitFor();
  assert.equal(await project.text("#notices"), "");
  await project.agreesWithItsCommand();
});

scene("each kind of control makes its change, and moving it back takes the change away", async (project, page) => {
  await project.open(SQUADS);
  await page.getByRole("radiogroup", { name: "Side b: Cover" }).getByLabel("Heavy").check();
  await page.getByLabel("Side a: Tactic", { exact: true }).selectOption("flank");
  await page.getByRole("switch", { name: "Side b: Stealth" }).check();
  await page.getByLabel("Add a unit to side a").selectOption("a.units.marksman");
  const sword = (await project.control("units.raider.equipment")).getByLabel("Monoblade");
  await sword.check();
  await project.settled();
  const changes = () => project.asked().getAll("set");
  assert.deepEqual(changes().slice(0, 4), ["b.cover=heavy", "a.tactic=flank", "b.stealth=true", "a.units.marksman=1"]);
  assert.match(changes()[4] ?? "", /^units.raider.equipment=.*monoblade/);
  await sword.uncheck();
  await project.type("a.units.marksman", "0");
  assert.equal(changes().length, 3);
  await project.agreesWithItsCommand();

  await project.open("file=heist.toml&trials=20000");
  await (await project.control("infiltrators.spotter.active")).getByRole("switch").check();
  await project.type("targets.vault.sensors.guards.pool", "11 + alert");
  assert.match(await project.text("#command"), /spotter.active=true --set "targets.*pool=11 \+ alert"/);
  assert.equal(await project.text("#notices"), "");
});

scene("a dragged slider is one step in the history, and reload and back work", async (project, page) => {
  await project.open(SQUADS);
  const unchanged = await project.text(MAIN);
  const slider = page.getByRole("slider", { name: "Field: Distance" });
  await slider.hover();
  await page.mouse.down();
  await page.mouse.move(0, 0, { steps: 40 });
  await page.mouse.up();
  const changed = await project.text(MAIN);
  assert.equal(await project.text("#command"), "ifsim run squads.toml --set field.distance=0 --trials 20000");

  await page.reload();
  assert.equal(await project.text(MAIN), changed);
  assert.equal(await slider.inputValue(), "0");
  await page.goBack();
  await page.getByText("No changes yet").waitFor();
  assert.equal(await project.text(MAIN), unchanged);
  assert.equal(await slider.inputValue(), "16");
});

scene("changes are saved as a new scenario, which is there after a reload", async (project, page) => {
  const original = project.read("squads.toml");
  await project.open(`${SQUADS}&set=a.cover=heavy`);
  const changed = await project.text(MAIN);
  await page.getByRole("button", { name: "Save as…" }).click();
  const name = page.getByRole("dialog").getByLabel("Name");
  await name.fill("Squads");
  await name.press("Enter");
  await page.getByText("squads.toml is there already").waitFor();
  await name.fill("Dug in");
  await name.press("Enter");
  await page.waitForURL(/file=dug-in.toml/);
  await page.reload();
  assert.equal(await project.text(MAIN), changed);
  assert.equal(await page.title(), "Dug in · ifsim");
  assert.equal(project.read("dug-in.toml"), 'include = ["squads.toml"]\nname = "Dug in"\n\n[a]\ncover = "heavy"\n');
  assert.equal(project.read("squads.toml"), original);
});

scene("a file that is edited outside is read again, and an error is shown with its line", async (project, page) => {
  const original = project.read("squads.toml");
  await project.open(SQUADS);
  project.write("squads.toml", original.replace("distance = 16", "distance = -1"));
  await page.locator("#notices").getByRole("button", { name: "Field: Distance" }).click();
  assert.match(await project.text("#notices"), /squads.toml, line 7/);
  assert.equal(await page.locator(":focus").inputValue(), "-1");
  project.write("squads.toml", original.replace("distance = 16", "distanse = 16"));
  await page.getByText("The line in the file").waitFor();
  assert.match(await project.text("#notices"), /7 \| distanse = 16/);
  assert(!(await page.locator(MAIN).isVisible()), "a stale figure is still shown");

  project.write("squads.toml", original.replace("distance = 16", "distance = 3"));
  await page.locator(MAIN).waitFor();
  await project.agreesWithItsCommand();
  assert.equal(await page.getByRole("slider", { name: "Field: Distance" }).inputValue(), "3");
});

served("the page says when the server has gone, and carries on when it is back", async (project, page) => {
  await project.open(SQUADS);
  await project.stop?.();
  await page.getByText("The workbench has stopped").waitFor();
  await project.type("field.distance", "2");
  assert.match(await project.text("#notices"), /^The workbench did not answerStart ifsim serve again/);
  await project.serve(new URL(project.address).port);
  await page.getByText("The workbench has stopped").waitFor({ state: "hidden" });
  await project.agreesWithItsCommand();
  assert.match(await project.text("#command"), /field.distance=2/);
});

scene("the keyboard alone picks, changes, sweeps, changes views and saves", async (project, page) => {
  const tabTo = async (/** @type {string} */ selector, key = "Tab") => {
    for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses += 1) {
      assert(presses < 60, `Tab does not reach ${selector}`);
      await page.keyboard.press(key);
    }
  };
  const press = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await project.settled();
  };
  await project.goto("");
  await page.getByRole("link", { name: /Negotiation/ }).waitFor();
  await tabTo('a[href$="negotiation.toml"]');
  await press("Enter");
  await tabTo('[data-path="check.dr"] [type="range"]');
  await press("ArrowRight", "ArrowRight", "ArrowLeft");
  assert.equal(await project.text("#command"), "ifsim run negotiation.toml --set check.dr=5");
  await tabTo('[data-path="check.dr"] .sweep');
  await press("Enter");
  assert.match(await project.text("#command"), /^ifsim sweep .* --vary check.dr=2..6$/);
  await tabTo('#questions [aria-selected="true"]');
  await press("Home", "Enter", "Tab", "End", "Enter");
  assert.match(await project.text("#command"), /^ifsim trace/);
  await press("/");
  await page.keyboard.type("sixes");
  await tabTo('[data-path="rules.dice.sixes"] input');
  await press("ArrowRight");
  assert.match(await project.text("#command"), /rules.dice.sixes=double/);
  await tabTo("#save", "Shift+Tab");
  await press("Enter", "Enter");
  await page.waitForURL(/file=negotiation-changed.toml/);
});
