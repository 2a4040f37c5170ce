// Balancing, and what goes into a rulebook.

import assert from "node:assert/strict";
import { scene } from "./harness.js";

const TWINS = `kind = "battle"
play = "simple"
[units.red]
faction = "Reds"
tier = 1
exempt = true
cost = 10
[units.blue]
like = "red"
faction = "Blues"
cost = 20
[a]
units = { red = 2 }
[b]
units = { blue = 2 }
`;

scene("balanced costs are applied, and a tournament then gives the promised figure", async (project, page) => {
  project.write("twins.toml", TWINS);
  await project.open("file=twins.toml&view=balance&balance.points=40&balance.keep=red");
  await project.agreesWithItsCommand();
  const promised = /The factions are even.*?\d\. /.exec(await project.text(".finding"))?.[0];
  assert(promised);
  await page.locator(".suggestions button").first().click();
  await project.tab("Army");
  await page.getByLabel("Against").selectOption("yes");
  await project.enter(page.getByLabel("Points", { exact: true }), "40");
  await page.locator(".finding", { hasText: promised }).waitFor();
});

scene("budgets, a ladder and cards are made, and a copied table says what it is", async (project, page) => {
  const patrol = "file=frontier/patrol.toml&set=play=simple&set=rules.dice.sixes=double";
  await project.open(`${patrol}&view=budget&budget.path2=a.units.marine&budget.range2=2,4`);
  assert.match(await project.text(".finding"), /4 × Marine.*Fair is \d+ points/);
  const [fair = "?"] = /Fair is [0-9]+/.exec(await project.text(".finding")) ?? [];
  assert(project.run(await project.text("#command")).replaceAll("\n", " ").includes(fair));
  await project.open(`${patrol}&view=cards`);
  await page.getByRole("img", { name: "The card of Wreck Queen" }).waitFor();
  await project.open(`${patrol}&view=tables&tables.table=ladder`);
  await project.agreesWithItsCommand();

  await project.open(`${patrol}&view=tables&tables.table=opposed`);
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void (document.title = JSON.stringify(text));
  });
  await page.getByRole("button", { name: /Chance to win.*as Cells/ }).click();
  const copied = JSON.parse(await page.title());
  assert.match(copied, /^Opposed checks: Chance to win[^]*Opponent's dice[^]*\nDice\t1\t2[^]*House rules: .*double/);
});

scene("a new battle plays at once, and takes a weapon, a recipe and a zone in a step each", async (project, page) => {
  project.empty();
  await project.goto("");
  await project.make("New scenario…", "First fight");
  await page.locator("#trials:enabled").selectOption("10000");
  assert.match(await project.text(".finding"), /Fighter/);
  assert.equal(await project.text("#notices"), "");

  await project.tab("Gear");
  await project.make("New weapon", "Long Bow");
  await page.getByText("Ranged weapon, range 12: +1 die, +1 damage.").waitFor();
  await page.locator('[data-card="equipment.long_bow"] > .rows > .foot .finder').fill("bonus perc");
  await page.keyboard.press("Enter");
  await page.getByText("Gives +1 perception.").waitFor();
  await project.press("New ability");
  await page.getByLabel("Start from").selectOption({ index: 1 });
  const recipe = await page.locator("dialog .help").textContent();
  await project.name("Borrowed");
  await page.locator(".sentences", { hasText: recipe ?? "?" }).waitFor();

  await project.tab("Map");
  await project.press("Paint a map");
  await page.getByText("Side a must take").click();
  await page.locator("#canvas").click();
  await page.locator("#report", { hasText: "Zone A taken" }).waitFor({ state: "attached" });
  assert.equal(await project.text("#notices"), "");
});
