// The studies of gear, costs and play, and tables that are copied.

import assert from "node:assert/strict";
import { scene } from "./harness.js";

const SKIRMISH = `kind = "battle"
  search = 2000
  a.units.knight = 1
  b.units.goblin = 2
  equipment.great_axe = { weapon = { damage = 2 }, cost = 2 }
  units.knight = { exempt = true, body = 4, combat = 3, equipment = ["great_axe"] }
  units.goblin = { exempt = true, body = 3, combat = 2 }`;

scene("units are priced, those costs are used, and the best army is tried", async (project, page) => {
  project.write("skirmish.toml", SKIRMISH.replace(", cost = 2", ""));
  await project.open("file=skirmish.toml&trials=50&view=army&army.points=30");
  assert.match(await project.text("#notices"), /Nothing has a cost yet/);
  await project.tab("Price");
  await project.agreesWithItsCommand();
  await project.press("Use these costs");
  assert.match(await project.text("#changes"), /Goblin: Cost 10.*Knight: Cost \d/);

  await project.tab("Army");
  await project.agreesWithItsCommand();
  const best = /: (.*?)[.,]/.exec(await project.text(".finding"))?.[1] ?? "";
  await project.press("Try this: no. 1");
  await project.settled();
  for (const name of ["Knight", "Goblin"]) {
    const count = page.getByRole("slider", { name: `Side a: ${name}` });
    const fielded = (await count.count()) ? await count.inputValue() : "0";
    assert.equal(fielded, new RegExp(`(\\d+) × ${name}`, "i").exec(best)?.[1] ?? "0", best);
  }
  await project.agreesWithItsCommand();

  await project.tab("Price");
  await page.getByLabel("Costs of").selectOption("yes");
  assert.match(await project.text("#command"), /--items/);
  await project.press("Use these costs");
  assert.match(await project.text("#changes"), /Great axe: Cost \d/);
});

scene("gear is ranked and chosen, and smart play is weighed and played", async (project) => {
  project.write("skirmish.toml", SKIRMISH);
  await project.open("file=skirmish.toml&trials=500&view=worth");
  assert.match(await project.text(".finding"), /great axe \(knight\) is worth most/);
  await project.agreesWithItsCommand();
  await project.tab("Tactics");
  await project.agreesWithItsCommand();
  await project.open("file=skirmish.toml&trials=5000&set=a.play=smart");
  await project.agreesWithItsCommand();

  project.write("small.toml", `kind = "check"
    check = { unit = "ann", talent = "combat", dr = 4 }
    rules.build = { attribute_points = 6, talent_points = 6 }
    equipment.charm = { bonus = { combat = 2 }, cost = 1 }
    [units.ann]
    mind = 2\nbody = 2\nspirit = 2
    combat = 1\nendurance = 1\nperception = 1\nleadership = 1\nhacking = 1\ncharisma = 1`);
  await project.open("file=small.toml&trials=200&view=builds&builds.gear=yes");
  await project.press("Try this: no. 1");
  assert.match(await project.text("#changes"), /Ann: Equipment charm/);
});

scene("an expectation is made, and tested in this scenario and in all", async (project, page) => {
  project.empty();
  project.write("skirmish.toml", SKIRMISH);
  project.write("other.toml", `${SKIRMISH}\nexpect = [{ figure = "draw", between = [0, 0.5] }]`);
  await project.open("file=skirmish.toml&trials=500&view=test");
  assert.match(await project.text("#notices"), /“New expectation”/);
  await project.press("New expectation");
  await project.type("expect.1.between", "0, 0.01");
  assert.match(await project.text("#report .table"), /Score of knight.*0% to 1%FAIL/);
  await page.getByRole("combobox", { name: "Scenarios" }).selectOption("yes");
  assert.match(await project.text("#notices"), /This leaves out/);
  assert.doesNotMatch(await project.text("#report .table"), /FAIL/);
});

scene("any table is copied as Markdown, LaTeX or cells", async (project, page) => {
  await project.open("file=duel.toml&trials=200&view=book");
  await page.getByRole("button", { name: /^Copy .* as Cells/ }).last().waitFor();
  const tables = await page.locator(".table caption").filter({ hasNotText: "(continued)" }).count();
  assert.equal(await page.locator(".copying").count(), tables);
  const box = page.getByRole("searchbox");
  /** @type {[string, RegExp][]} */
  const formats = [["Markdown", /\| +1 \| +83.3%/], ["LaTeX", /tabular.*83.3\\%/], ["Cells", /Dice\t2\t3.*1\t0.833/]];
  for (const [format, expected] of formats) {
    await project.press(`Copy Chance to pass a check (Need 1) as ${format}`);
    await box.fill("");
    await box.press("ControlOrMeta+V");
    assert.match(await box.inputValue(), expected);
  }
});
