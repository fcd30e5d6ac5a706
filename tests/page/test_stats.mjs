import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { blankPage, finish, openTab, saved, scrub, shows, write } from "./browser.mjs";
import { open } from "./suite.mjs";

const SAMPLE = new URL("../samples/1/stats.json", import.meta.url);
const VERSION_1 = JSON.parse(readFileSync(SAMPLE, "utf8"));

const exported = async (page) => JSON.parse(await saved(page, "#export-stats"));
const importStats = (page, stats) =>
  page.setInputFiles("#stats-file", write("stats.json", JSON.stringify(stats)));

test("a pick by keyboard counts once, however often it is watched", async () => {
  await open(blankPage, async (page) => {
    await page.focus("[name=kind]:checked");
    for (const key of ["ArrowRight", "Tab", "ArrowRight", "Tab", "ArrowRight", "Tab", "Enter"])
      await page.keyboard.press(key);
    const place = (await finish(page)).indexOf("Blue");
    await shows(page, "#remark", place < 3 ? "+3 points" : "+1 point");
    await scrub(page, 0);
    await page.locator("#results").waitFor({ state: "hidden" });
    await finish(page);
    await page.reload();
    await finish(page);
    await page.click("#again");
    await openTab(page, "stats");
    const { modes, places } = await exported(page);
    assert.deepEqual([modes, places[place]], [{ place: { races: 1, hits: Number(place < 3) } }, 1]);
  });
});

test("imported stats unlock skins and export unchanged, and bad ones lose nothing", async () => {
  await open(blankPage, async (page) => {
    await openTab(page, "stats");
    assert.equal(await page.locator("#skins :enabled").count(), 1);
    await importStats(page, VERSION_1);
    await shows(page, "#points", "28 points");
    assert.equal(await page.locator("#skins :enabled").count(), 3);
    assert.equal(await page.inputValue("#skins :checked"), "Swirl");
    const refused = [
      [{ ...VERSION_1, version: 2 }, "later version"],
      [{ ...VERSION_1, modes: { win: { races: 10, hits: 11 } } }, "'hits'"],
      [{ ...VERSION_1, modes: {} }, "different races"],
      [[], "not a file of stats"],
    ];
    for (const [stats, message] of refused) {
      await importStats(page, stats);
      await shows(page, "#stats .problem", message);
    }
    await page.check(`[value="Cat's eye"]`);
    await page.reload();
    await openTab(page, "stats");
    assert.deepEqual(await exported(page), { ...VERSION_1, skin: "Cat's eye" });
  });
});

test("a later version's stats are left as they are", async () => {
  const later = { ...VERSION_1, version: 2 };
  await open(blankPage, async (page) => {
    await page.evaluate(
      (json) => localStorage.setItem("marbles.stats", json),
      JSON.stringify(later),
    );
    await page.check("[value=pick]");
    await page.click("#pick-form .primary");
    await finish(page);
    await shows(page, "#remark", "It was not counted");
    await page.click("#again");
    await openTab(page, "stats");
    assert.deepEqual(await exported(page), later);
  });
});
