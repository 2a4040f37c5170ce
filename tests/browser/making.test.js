// Making things, saving them, and taking them away.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { join } from "node:path";
import { scene } from "./harness.js";

const FEW = "trials=200";

/** @param {Page} page @param {string} name */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** @param {Page} page @param {string} name */
const tab = (page, name) => page.getByRole("tab", { name, exact: true }).click();
/** @param {Page} page @param {string} owner @param {string} label */
const add = (page, owner, label) => page.getByLabel(`Add to ${owner}`, { exact: true }).selectOption({ label });

scene("from an empty folder to a tuned fight on a map, which is there after a restart", async (project, page) => {
  project.empty();
  await page.goto(project.address);
  await press(page, "New scenario…");
  await project.name("First fight");
  await page.waitForURL(/first-fight/);
  await project.open(`file=first-fight.toml&${FEW}`);
  for (const [side, name] of /** @type {const} */ ([["a", "Knight"], ["b", "Goblin"]])) {
    await page.getByLabel(`Add a unit to side ${side}`).selectOption({ label: "A new unit…" });
    await project.name(name);
    await page.locator(`[data-card="units.${name.toLowerCase()}"][open]`).waitFor();
    await tab(page, "Scenario");
  }
  await tab(page, "Gear");
  await press(page, "New ability");
  await project.name("Last stand");
  await add(page, "Last stand", "Modifier");
  await add(page, "Last stand, Modifier 1", "If");
  const condition = page.getByRole("textbox", { name: "Modifier 1: If" });
  await condition.fill("nonsense");
  await condition.press("Enter");
  await page.locator(".control .error", { hasText: "nonsense is not a name" }).waitFor();
  await condition.fill("other.ti");
  await condition.press("Tab");
  assert.equal(await condition.inputValue(), "other.tier");
  await condition.press("Enter");
  await page.locator('[data-card="abilities.last_stand"] .sentences', { hasText: /tier.*\+1 attack/ }).waitFor();
  await (await project.control("units.knight.abilities")).getByLabel("Last stand").check();

  await tab(page, "Map");
  await press(page, "Paint a map");
  await page.getByRole("application").click();
  await page.keyboard.press("Shift+ArrowDown");
  await tab(page, "Tune");
  await page.locator('select[name="path"]').selectOption("units.goblin.armor");
  await page.getByLabel("Values").fill("0,4,8");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: /^Apply/ }).click();
  const finding = await project.text(".finding");
  assert.match(await project.save(), /library.toml.*first-fight.toml/);

  await project.stop?.();
  await project.serve("0");
  await project.open(`file=first-fight.toml&${FEW}`);
  assert.equal(await project.text(".finding"), finding);
  await project.agreesWithItsCommand();
  assert.match(project.read("library.toml"), /\[abilities.last_stand\]\nname = "Last stand"\n.*if = "other.tier"/);
  assert.match(project.read("first-fight.toml"), /grid = """\n(.{24}\n){5,6}aa.+#.+bb\naa.+#.+bb\n/);
});

scene("gear, conditions and squads are made, copied, renamed, saved and removed", async (project, page) => {
  await project.open(`file=duel.toml&${FEW}`);
  const before = ["duel.toml", "library/armory.toml"].map((file) => project.read(file));
  await add(page, "Side a", "Squad…");
  await project.name("Reserve");
  await page.getByLabel("Add a unit to side a, Reserve").selectOption({ label: "Raider" });
  await tab(page, "Gear");
  await press(page, "New equipment");
  await project.name("Spear");
  await add(page, "Spear", "Weapon");
  await press(page, "Copy Spear");
  await project.name("Pike");
  await press(page, "Rename Pike");
  await project.name("<b>Long</b> pike");
  await press(page, "New condition");
  await project.name("Dazed");
  await project.save();
  assert.match(project.read("duel.toml"), /squads = \{ reserve = .*raider = 1/);
  assert.match(project.read("library/armory.toml"), /\[equipment.pike\]\nname = "<b>Long<\/b> pike"\nweapon =/);
  assert.match(project.read("library/armory.toml"), /\[conditions.dazed\]/);

  for (const name of ["Spear", "<b>Long</b> pike", "Dazed"]) await press(page, `Remove ${name}`);
  await tab(page, "Scenario");
  await press(page, "Remove Side a, Reserve");
  await page.locator(".chip", { hasText: "Reserve" }).waitFor();
  await project.save();
  assert.doesNotMatch(project.read("duel.toml") + project.read("library/armory.toml"), /reserve|pike|spear|dazed/);
  while (await page.getByRole("button", { name: "Undo", exact: true }).isEnabled()) {
    await press(page, "Undo");
    await project.settled();
  }
  assert.deepEqual(["duel.toml", "library/armory.toml"].map((file) => project.read(file)), before);
});

scene("an infiltration gets an infiltrator, a sensor and an objective, and loses a limit", async (project, page) => {
  await project.open(`file=heist.toml&${FEW}`);
  await press(page, "New infiltrator");
  await project.name("Ghost");
  for (const [label, name] of /** @type {const} */ ([["Sensor…", "Dogs"], ["Objective…", "Safe"]])) {
    await add(page, "Vault", label);
    await project.name(name);
  }
  await press(page, "Remove Vault, Spider: Limit");
  await page.locator(".chip", { hasText: "removed" }).waitFor();
  const finding = await project.text(".finding");
  await project.save();
  assert.equal(await project.text(".finding"), finding);
  assert.match(project.read("heist.toml"), /pool = "10 \+ alert" \},\n.*\n {2}\{ name = "dogs"[^]*name = "safe"/);
  assert.match(project.read("library/crew.toml"), /name = "ghost"/);
});

scene("a scenario is copied, renamed, removed and brought back", async (project, page) => {
  await project.open(`file=negotiation.toml&${FEW}`);
  const file = (/** @type {string} */ action) => page.getByLabel("File", { exact: true }).selectOption(action);
  await file("Copy…");
  await project.name("Parley");
  await page.waitForURL(/parley/);
  await file("Rename…");
  await project.name("Truce");
  await project.save();
  assert.match(project.read("parley.toml"), /^#[^]*name = "Truce"/);
  await file("Remove…");
  await press(page, "Remove");
  await page.getByRole("button", { name: "Bring back parley.toml" }).waitFor();
  assert.throws(() => project.read("parley.toml"));
  await press(page, "Undo");
  await page.waitForURL(/parley/);
  await press(page, "Redo");
  await press(page, "Bring back parley.toml");
  await page.waitForURL(/parley/);
  assert.match(project.read("parley.toml"), /Truce/);
});

scene("a spreadsheet and a VTT map are brought in, and a square shows what it sees", async (project, page) => {
  await project.open(`file=duel.toml&${FEW}`);
  const buffer = Buffer.from("Name,Tier,Exempt,Body\nOgré,2,yes,5\n");
  await page.locator("#picker").setInputFiles({ name: "My folk.csv", mimeType: "text/csv", buffer });
  await page.getByLabel("Add a unit to side b").selectOption({ label: "Ogré" });
  assert.equal(project.read("my-folk.csv"), String(buffer));
  await page.locator("#picker").setInputFiles(join(project.folder, "maps/cellar.dd2vtt"));
  await page.getByRole("application").waitFor();
  assert.match(await project.text("#notices"), /zone/);

  await project.open(`file=duel.toml&view=map&${FEW}&set=${encodeURIComponent('map.grid="a-.#b\\n....."')}`);
  await page.getByLabel("Look").check();
  await page.getByRole("application").press("ArrowDown");
  await page.getByText(/Row 2, column 1: Open. It sees \d squares/).waitFor();
});

scene("nothing is lost to an arrow key, to a result that arrives, or to a count of 0", async (project, page) => {
  await project.open(`file=duel.toml&${FEW}&set=b.cover=heavy`);
  const menu = page.getByLabel("Scenario", { exact: true });
  await menu.press("ArrowUp");
  await page.getByLabel("Add a unit to side a").press("ArrowDown");
  assert.match(page.url(), /duel.toml.*set=b.cover=heavy$/);
  await page.keyboard.press("Enter");
  const count = page.locator('[data-card="a"] .changed').getByRole("slider");
  const name = (await count.getAttribute("aria-label")) ?? "";
  await count.fill("0");
  await project.settled();
  assert.equal(await page.getByRole("slider", { name }).inputValue(), "0");
  await menu.selectOption("negotiation.toml");
  await page.waitForURL(/negotiation/);
  await menu.selectOption("duel.toml");
  await page.waitForURL(/duel.toml.*b.cover=heavy/);

  await project.open(`file=duel.toml&view=sweep&${FEW}`);
  await page.getByLabel("Values").fill("1..");
  project.write("duel.toml", `seed = 5\n${project.read("duel.toml")}`);
  await page.locator('#seed[placeholder="5"]').waitFor();
  assert.equal(await page.getByLabel("Values").inputValue(), "1..");

  const sight = page.getByRole("textbox", { name: "Field: Sight" });
  assert.equal(await sight.getAttribute("placeholder"), "no limit");
  await project.open(`file=duel.toml&${FEW}&set=field.sight=3`);
  await sight.fill("");
  await sight.press("Enter");
  await page.getByText("No changes yet").waitFor();
});
