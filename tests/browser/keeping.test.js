// No work is lost, and no slip of the hand does more than was meant.

import assert from "node:assert/strict";
import { scene, served } from "./harness.js";

served("a bookmark works without the token, and only once the browser has had it", async (project, page) => {
  const bookmark = `${new URL(project.address).origin}/?file=duel.toml&trials=1000`;
  await page.goto(bookmark);
  await page.locator("#offline").getByText("open the whole address").waitFor();
  await project.goto("");
  await page.getByRole("button", { name: "New scenario…" }).waitFor();
  assert(!page.url().includes("token"));
  await page.goto(bookmark);
  assert.match(await project.text(".finding"), /would win/);
});

scene("unsaved changes outlast their tab", async (project, page) => {
  await project.open("file=duel.toml&trials=1000");
  await project.type("field.distance", "7");
  await project.settled();
  await page.close();
  project.page = await page.context().newPage();
  await project.open("file=duel.toml&trials=1000");
  assert.match(await project.text("#changes"), /Distance 7/);
});

scene("Ctrl+Z in a box takes the change back, in the box and in the odds", async (project, page) => {
  await project.open("file=duel.toml&trials=1000");
  const box = (await project.control("field.distance")).getByRole("textbox");
  const before = await box.inputValue();
  await project.enter(box, "7");
  await page.getByText("Reset all").waitFor();
  await page.keyboard.press("Control+z");
  await page.getByText("No changes yet").waitFor();
  await project.settled();
  assert.equal(await box.inputValue(), before);
});

scene("a double click removes one thing, and taking that back restores all of it", async (project, page) => {
  await project.open("file=squads.toml&trials=1000");
  await project.tab("Units");
  await page.locator(".card:visible .remove").first().dblclick({ delay: 200 });
  await project.settled();
  const removed = project.asked().getAll("unset");
  assert.equal(removed.filter((path) => path.startsWith("units.")).length, 1);
  await page.locator(".chip button").nth(removed.findIndex((path) => path.startsWith("units."))).click();
  await page.getByText("No changes yet").waitFor();
});

scene("two newer sheets that are dropped at once are both brought in", async (project, page) => {
  const sheet = (/** @type {number} */ body) => `Name,Exempt,Body\nOgre,yes,${body}\n`;
  ["one.csv", "two.csv"].forEach((name) => project.write(name, sheet(3)));
  await project.open("file=duel.toml&trials=1000");
  await project.drop("one.csv", sheet(4), "two.csv");
  for (const name of ["one.csv", "two.csv"]) {
    await page.getByRole("dialog").getByText(name).waitFor();
    await project.press("Replace");
  }
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  assert.deepEqual(["one.csv", "two.csv"].map((name) => project.read(name)), [sheet(4), sheet(4)]);
});

scene("a map dropped on a campaign asks for its stage, and stays still under changes", async (project, page) => {
  await project.open("file=long-night.toml&trials=100&view=map");
  await project.drop("cellar.dd2vtt", project.read("maps/cellar.dd2vtt"));
  await page.getByRole("dialog").getByLabel("Stage").selectOption({ index: 2 });
  const path = await page.getByRole("dialog").getByLabel("Stage").inputValue();
  await project.press("Bring in");
  await page.getByText("Reset all").waitFor();
  assert(project.asked().get("set")?.startsWith(`${path}.grid=`));
  const top = async () => (await page.locator("#painter").boundingBox())?.y;
  const before = await top();
  for (const rule of ["attack", "defense", "sneak", "spot", "initiative", "command"]) {
    await project.type(`rules.dr.${rule}`, "2");
  }
  assert.equal(await top(), before);
});

scene("a menu says what a column of numbers is", async (project, page) => {
  await project.open("file=duel.toml&trials=1000");
  await project.drop("folk.csv", "Name,Exempt,Body,Grit\nOgre,yes,3,30\n");
  await page.getByRole("dialog").getByLabel("“Grit” is").selectOption("health");
  await page.locator('#history button:enabled').first().waitFor();
  await project.press("Try again");
  await page.locator('[data-card="units.ogre"]').waitFor({ state: "attached" });
  assert.match(project.read("duel.toml"), /Grit = "health"/);
});
