// Whole files: scenarios of each kind, a campaign's stages, and what is dropped on the page.

import assert from "node:assert/strict";
import { scene } from "./harness.js";

const FEW = "trials=200";

scene("a scenario of each kind is made, copied, renamed, removed and brought back", async (project, page) => {
  project.empty();
  await project.goto("");
  for (const kind of ["battle", "check", "infiltration", "campaign"]) {
    await project.press("New scenario…");
    await page.getByRole("dialog").getByLabel("Kind").selectOption(kind);
    await project.name(`My ${kind}`);
    await page.locator("#trials:enabled").selectOption("10000");
    await project.file("Copy…");
    await project.name(`Twin ${kind}`);
    await project.file("Rename…");
    await project.name("Renamed");
    await project.save();
    assert.match(project.read(`twin-${kind}.toml`), new RegExp(`^kind = "${kind}"\nname = "Renamed"`));
    if (kind !== "campaign") await project.agreesWithItsCommand();
    await project.file("Remove…");
    await project.press("Remove");
    await page.getByRole("button", { name: `Bring back twin-${kind}.toml` }).waitFor();
    assert.throws(() => project.read(`twin-${kind}.toml`));
  }
  await project.press("Undo");
  await page.waitForURL(/twin-campaign/);
  await project.press("Redo");
  await project.press("Bring back twin-check.toml");
  await page.waitForURL(/twin-check/);
  assert.match(project.read("twin-check.toml"), /Renamed/);
});

scene("stages are made, mapped, copied, renamed, moved, saved and removed", async (project, page) => {
  const stage = async (/** @type {string} */ name, /** @type {string} */ label) => {
    await project.press("New stage");
    await page.getByLabel("What is played").selectOption({ label });
    await project.name(name);
  };
  const names = () => [...project.read("night.toml").matchAll(/\[\[stages]]\nname = "(.+)"/g)].map(([, it]) => it);
  project.write("night.toml", 'kind = "campaign"\ninclude = ["library/roster.toml"]\n');
  await project.open(`file=night.toml&${FEW}`);
  await page.getByLabel("Add a unit to Party").selectOption({ label: "Vanguard Guard" });
  await stage("Lock", "Terminal hack");
  await stage("Gate", "A new battle");
  await page.getByLabel("Add a unit to Gate, Side b").selectOption({ label: "Raider" });
  await page.locator('[data-card="stages.Gate.b"] > summary', { hasText: /Raider.*Side b/ }).waitFor();
  await project.tab("Map");
  await project.press("Paint a map");
  await page.getByRole("application").press("X");
  await project.add("Gate, Side b", "Goes to");
  const zones = page.getByLabel("Gate, Side b: Goes to", { exact: true });
  await zones.selectOption({ label: "Zone X" });
  await stage("Sneak", "A new infiltration");
  await project.make("Copy Sneak", "Twin");
  await project.make("Rename Twin", "Way out");
  await project.add("Gate", "On loss");
  await page.getByLabel("Gate: On loss", { exact: true }).selectOption({ label: "Way out" });
  await project.type("stages.Lock.check.dr", "3");
  await project.tab("Result");
  const finding = await project.text(".finding");
  await page.getByRole("img", { name: /Where runs go/ }).waitFor();
  assert.match(await project.save(), /terminal-hack.toml.*This also changes: .*Terminal hack/);
  assert.equal(await project.text(".finding"), finding);
  await project.agreesWithItsCommand();
  assert.deepEqual(names(), ["Lock", "Gate", "Sneak", "Way out"]);
  assert.match(project.read("night.toml"), /include = \["terminal-hack.toml"\][^]*goes_to = "X"[^]*loss = "Way out"/);

  await project.tab("Scenario");
  await project.press("Move up Gate");
  await page.getByText("The new order is saved").waitFor();
  await project.press("Remove Way out");
  await page.locator(".chip", { hasText: "Way out removed" }).waitFor();
  await project.save();
  assert.deepEqual(names(), ["Gate", "Lock", "Sneak"]);
  assert.doesNotMatch(project.read("night.toml"), /Way out/);
});

scene("a spreadsheet is dropped, changed, replaced and let go, and a bad one is refused", async (project, page) => {
  const [sheet, duel] = ["Name,Tier,Exempt,Body\nOgré,2,yes,5\n", project.read("duel.toml")];
  await project.open(`file=duel.toml&${FEW}`);
  await project.drop("Bad.csv", "Who,What\n1,2\n");
  await page.getByRole("dialog").getByText("no row of headings").waitFor();
  await project.press("Close");
  assert.equal(project.read("duel.toml"), duel);
  assert.throws(() => project.read("bad.csv"));

  await project.drop("My folk.csv", sheet);
  await page.getByLabel("Add a unit to side b").selectOption({ label: "Ogré" });
  await project.type("units.ogré.body", "6");
  await project.save();
  assert.equal(project.read("my-folk.csv"), sheet);
  assert.match(project.read("duel.toml"), /\[units."ogré"\]\nbody = 6/);

  const buffer = Buffer.from(`${sheet}Imp,1,yes,2\n`);
  await page.locator("#picker").setInputFiles({ name: "My folk.csv", mimeType: "text/csv", buffer });
  await project.press("Replace");
  await page.locator('[data-card="units.imp"]').waitFor({ state: "attached" });
  await project.drop("Spare.csv", "Name,Tier,Exempt,Body\nGnome,1,yes,2\n");
  await page.locator('[data-card="units.gnome"]').waitFor({ state: "attached" });
  await project.file("Stop using a library…");
  await page.getByRole("dialog").getByLabel("Library").selectOption("my-folk.csv");
  await project.press("Stop using it");
  await page.getByText("duel.toml would no longer play").waitFor();
  await page.getByRole("dialog").getByLabel("Library").selectOption("spare.csv");
  await project.press("Stop using it");
  await page.locator('[data-card="units.gnome"]').waitFor({ state: "detached" });
  assert.equal(project.read("my-folk.csv"), String(buffer));
});

scene("a VTT map is dropped and painted, a square shows its sight, and a fight is stepped", async (project, page) => {
  await project.open(`file=duel.toml&${FEW}`);
  await project.drop("cellar.dd2vtt", project.read("maps/cellar.dd2vtt"));
  await project.press("Bring in");
  const map = page.getByRole("application");
  await map.waitFor();
  assert.match(await project.text("#notices"), /Paint “Side a starts”/);
  await project.tab("Result");
  await project.settled();
  await page.locator("#notices").getByRole("button", { name: "The map" }).first().click();
  await page.locator("canvas:focus").waitFor();

  await project.open(`file=duel.toml&view=map&${FEW}&set=${encodeURIComponent('map.grid="a-.#b\\n....."')}`);
  const picture = () => map.evaluate((canvas) => /** @type {HTMLCanvasElement} */ (canvas).toDataURL());
  const hot = await picture();
  await page.getByRole("combobox", { name: "Heat" }).selectOption("");
  assert.notEqual(await picture(), hot, "no heat was drawn");
  await page.getByLabel("Heavy cover").check();
  await map.hover({ position: { x: 45, y: 45 } });
  await page.mouse.down();
  await map.hover({ position: { x: 105, y: 45 } });
  await page.mouse.up();
  assert.match(await project.text("#command"), /a-\.#b\\n\.===\.\\n/);
  await page.getByLabel("Look").check();
  await map.click({ position: { x: 15, y: 45 } });
  await page.getByText(/Row 2, column 1: Open. It sees \d squares.*heavy cover against [1-9]/).waitFor();

  await project.tab("Trace");
  const board = page.locator(".replay canvas");
  const drawn = () => board.evaluate((canvas) => /** @type {HTMLCanvasElement} */ (canvas).toDataURL());
  const [start, fitted] = [await drawn(), await board.boundingBox()];
  await project.press("Next");
  assert.match((await page.locator(".replay .words").textContent()) ?? "", /^Round 1.*(Moves|Attacks)/);
  assert.notEqual(await drawn(), start);
  await project.press("Zoom in");
  assert.equal((await board.boundingBox())?.width, 2 * (fitted?.width ?? 0));
});

scene("each stage of a campaign that has a map has its heat and its steps", async (project, page) => {
  const stage = (/** @type {string} */ name, /** @type {string} */ grid) =>
    `[[stages]]\nname = "${name}"\nkind = "battle"\nmap.grid = "${grid}"\nb.units.raider = 1\n`;
  const keys = 'kind = "campaign"\ninclude = ["library/roster.toml"]\nparty.units.juggernaut = 1\n';
  project.write("raid.toml", keys + stage("The Gate", "a..b") + stage("The Hall", "a.....b"));
  await project.open(`file=raid.toml&view=map&${FEW}`);
  await page.locator("#battlefield").selectOption({ label: "The Hall" });
  const picture = () => page.locator("#canvas").evaluate((it) => /** @type {HTMLCanvasElement} */ (it).toDataURL());
  const hot = await picture();
  await page.getByRole("combobox", { name: "Heat" }).selectOption("");
  assert.notEqual(await picture(), hot, "no heat was drawn");
  await project.tab("Trace");
  await page.locator(".replay select").selectOption({ label: "The Hall" });
  await project.press("Next");
  assert.match((await page.locator(".replay .words").textContent()) ?? "", /^Round 1/);
});
