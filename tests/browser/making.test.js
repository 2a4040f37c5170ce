// Making things, saving them, and taking them away.

import assert from "node:assert/strict";
import { scene } from "./harness.js";

const FEW = "trials=200";

scene("from an empty folder to an even fight on a map, which is there after a restart", async (project, page) => {
  project.empty();
  await project.goto("");
  await project.make("New scenario…", "First fight");
  await page.getByRole("combobox", { name: "Trials" }).selectOption("10000");
  await project.tab("Units");
  await project.press("Remove Fighter");
  await page.getByText("Side a has no units").waitFor();
  await project.tab("Scenario");
  for (const [side, name] of /** @type {const} */ ([["a", "Knight"], ["b", "Goblin"]])) {
    await page.getByLabel(`Add a unit to side ${side}`).selectOption({ label: "A new unit…" });
    await project.name(name);
    await page.locator(`[data-card="units.${name.toLowerCase()}"][open]`).waitFor();
    await project.tab("Scenario");
  }
  await project.tab("Gear");
  await project.make("New ability", "Last stand");
  await project.add("Last stand", "Modifier");
  await project.add("Last stand, Modifier 1", "If");
  const condition = page.getByRole("textbox", { name: "Modifier 1: If" });
  await project.enter(condition, "nonsense");
  await page.locator(".control .error", { hasText: "nonsense is not a name" }).waitFor();
  await condition.fill("wou");
  await condition.press("Tab");
  assert.equal(await condition.inputValue(), "wounds");
  await page.keyboard.type(" > 0");
  await condition.press("Enter");
  await page.locator('[data-card="abilities.last_stand"] .sentences', { hasText: /[Ww]hile.*\+1 attack/ }).waitFor();
  await page.getByRole("group", { name: "Last stand: Held by" }).getByLabel("Knight").check();

  await project.tab("Map");
  await project.press("Paint a map");
  await page.getByRole("application").click();
  await page.keyboard.press("Shift+ArrowDown");
  assert(Number.parseFloat(await project.text(".hero .main .reading")) > 53, "the ability does nothing");
  await project.tab("Units");
  await (await project.control("units.goblin.armor")).getByRole("button", { name: /^Tune/ }).click();
  await page.getByRole("button", { name: /^Apply.* “Goblin: Armor” = \d/ }).click();
  const [score, finding] = [await project.text(".hero .main .reading"), await project.text(".finding")];
  assert(Math.abs(Number.parseFloat(score) - 50) <= 2, score);
  assert.match(await project.save(), /first-fight.toml.*Knight: 1.*library.toml.*Goblin: added/);

  if (await project.stop?.()) await project.serve("0");
  await project.goto("");
  await page.getByRole("link", { name: "First fight" }).click();
  await page.locator("#trials:enabled").selectOption("10000");
  assert.equal(await project.text(".finding"), finding);
  assert.equal(await project.text("#command"), "ifsim run first-fight.toml --trials 10000");
  await project.agreesWithItsCommand();
  assert.match(project.read("library.toml"), /\[abilities.last_stand\]\nname = "Last stand"\n.*if = "wounds > 0"/);
  assert.match(project.read("first-fight.toml"), /grid = """\n(.{24}\n){5,6}aa.+#.+bb\naa.+#.+bb\n/);
});

scene("units, gear, abilities and conditions are made, copied, renamed, saved and removed", async (project, page) => {
  const files = ["duel.toml", "library/armory.toml", "library/roster.toml"];
  const [before, all] = [files.map((file) => project.read(file)), () => files.map((it) => project.read(it)).join()];
  await project.open(`file=duel.toml&${FEW}`);
  /** @type {[section: string, noun: string, table: string][]} */
  const things = [
    ["Units", "unit", "units"],
    ["Gear", "equipment", "equipment"],
    ["Gear", "ability", "abilities"],
    ["Gear", "condition", "conditions"],
  ];
  for (const [section, noun] of things) {
    await project.tab(section);
    await project.make(`New ${noun}`, `Odd ${noun}`);
    if (noun === "equipment") await project.add("Odd equipment", "Weapon");
    await project.make(`Copy Odd ${noun}`, `Twin ${noun}`);
    await project.make(`Rename Twin ${noun}`, `<b>${noun}</b>`);
  }
  await project.save();
  for (const [, noun, table] of things) assert(all().includes(`[${table}.twin_${noun}]\nname = "<b>${noun}</b>"`));
  assert.match(all(), /name = "<b>equipment<\/b>"\nweapon =/);

  for (const [section, noun] of things) {
    await project.tab(section);
    for (const name of [`Odd ${noun}`, `<b>${noun}</b>`]) await project.press(`Remove ${name}`);
  }
  await page.locator(".chip", { hasText: "<b>condition</b> removed" }).waitFor();
  await project.save();
  assert.doesNotMatch(all(), /odd_|twin_/);
  // Two saves and the eight removals between them, with no wait for any.
  for (let steps = 0; steps < 10; steps += 1) await project.press("Undo");
  await page.locator(".chip", { hasText: "Odd unit", hasNotText: "removed" }).waitFor();
  assert.doesNotMatch(all(), /odd_|twin_/);
  assert.deepEqual(files.map((file) => project.read(file)), before);
});

scene("a squad is made, copied, renamed, saved and removed, and so is a leader", async (project, page) => {
  await project.open(`file=squads.toml&${FEW}`);
  await project.add("Side a", "Squad…");
  await project.name("Reserve");
  await page.getByLabel("Add a unit to side a, Reserve").selectOption({ label: "Raider" });
  await project.make("Copy Side a, Reserve", "Rear");
  await project.make("Rename Side a, Rear", "Rear guard");
  await project.make("Rename Side a", "The watch");
  await project.save();
  assert.match(project.read("squads.toml"), /rear = \{ name = "Rear guard", units = \{ raider = 1 \} \}, reserve =/);
  assert.match(await project.text(".finding"), /^The watch /);

  for (const name of ["Side a, Reserve", "Side a, Rear guard", "Side a: Tactic", "Side a: Leader"]) {
    await project.press(`Remove ${name}`);
  }
  await page.locator(".chip", { hasText: "Leader removed" }).waitFor();
  await project.tab("Compare");
  assert.match(await project.text("#command"), /--change-unset a.leader/);
  await project.agreesWithItsCommand();
  await project.save();
  assert.doesNotMatch(project.read("squads.toml"), /reserve|rear|"vanguard"/);
});

scene("infiltrators, sensors and objectives are made, copied, renamed, saved and removed", async (project, page) => {
  const all = () => project.read("heist.toml") + project.read("library/crew.toml");
  await project.open(`file=heist.toml&${FEW}`);
  await project.make("New infiltrator", "Ghost");
  for (const [label, name] of /** @type {const} */ ([["Sensor…", "Dogs"], ["Objective…", "Safe"]])) {
    await project.add("Vault", label);
    await project.name(name);
  }
  /** @type {[owner: string, name: string][]} */
  const made = [["", "Ghost"], ["Vault, ", "Dogs"], ["Vault, ", "Safe"]];
  for (const [owner, name] of made) {
    await project.make(`Copy ${owner}${name}`, "Twin");
    await project.make(`Rename ${owner}Twin`, `Other ${name}`);
  }
  await project.press("Remove Vault, Spider: Limit");
  await page.locator(".chip", { hasText: "Limit removed" }).waitFor();
  const finding = await project.text(".finding");
  await project.save();
  assert.equal(await project.text(".finding"), finding);
  assert.match(project.read("heist.toml"), /pool = "10 \+ alert" \},\n.*\n {2}\{ name = "Dogs"[^]*name = "Safe"/);
  for (const name of ["Ghost", "Other Ghost", "Other Dogs", "Other Safe"]) assert(all().includes(`"${name}"`), name);

  for (const [owner, name] of made) {
    for (const own of [name, `Other ${name}`]) await project.press(`Remove ${owner}${own}`);
  }
  await page.locator('[data-card$="objectives.Other Safe"]').waitFor({ state: "detached" });
  await project.save();
  assert.doesNotMatch(all(), /Ghost|Dogs|Safe"/);
});

scene("a talent of one's own is made, given to a unit, saved and removed", async (project, page) => {
  await project.open(`file=duel.toml&${FEW}`);
  await project.tab("Rules");
  await page.locator('[data-card="rules.talents"] > summary').click();
  await project.add("Talents", "Talent…");
  await project.name("Piloting");
  await project.type("units.vanguard.hacking", "1");
  await project.type("units.vanguard.piloting", "1");
  await project.save();
  assert.match(project.read("library/roster.toml"), /piloting = 1/);
  // The unit is shared, so the other scenarios must know its talent too.
  assert.match(project.run("ifsim run squads.toml --trials 100 --format csv"), /score/);

  await project.tab("Rules");
  await project.press("Remove Talents, Piloting");
  await page.locator('[data-card="rules.talents.piloting"]').waitFor({ state: "detached" });
  await project.save();
  assert.doesNotMatch(project.read("duel.toml") + project.read("library/roster.toml"), /piloting/);
});

scene("a talent gives way to a pool, and a new unit that is taken back leaves", async (project, page) => {
  await project.open(`file=negotiation.toml&${FEW}`);
  await project.add("Check", "Pool, in place of a talent");
  await page.locator(".chip", { hasText: "Talent removed" }).waitFor();
  await project.agreesWithItsCommand();

  await project.open(`file=duel.toml&${FEW}`);
  await page.getByLabel("Add a unit to side a").selectOption({ label: "A new unit…" });
  await project.name("Squire");
  await project.press("Take back Squire");
  await page.getByText("No changes yet").waitFor();
});
