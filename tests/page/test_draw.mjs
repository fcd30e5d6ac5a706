import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import {
  blankPage,
  finish,
  marbles,
  openTab,
  pathOf,
  read,
  saved,
  shows,
  write,
} from "./browser.mjs";
import { open } from "./suite.mjs";

const NAMES = "Name;Tickets\nAnn;3\n</script>;1\n민준;2\nBo;1\nCy;1\n";
const VALUE = "5a".repeat(32);

// The terminal cannot be given another clock, so these tests wait for it a little.
async function commitInTerminal(folder) {
  const { time, fingerprint } = marbles(
    "draw",
    "commit",
    folder,
    "--names",
    write("names.csv", NAMES),
    "--winners",
    2,
    "--source",
    "the lottery",
    "--in",
    2,
  );
  await sleep(time * 1000 - Date.now() + 50);
  return fingerprint;
}

const fingerprint = await commitInTerminal("raffle");
const race = marbles("draw", "run", "raffle", "--value", "4 8 15");

test("a draw from the page survives a reload, and the terminal verifies it", async () => {
  await open(blankPage, async (page) => {
    await page.clock.setFixedTime(Date.now() - 3_600_000);
    await page.fill("#names", NAMES);
    await openTab(page, "draw");
    await page.fill("#winners", "2");
    await page.click("#commit-form .primary");
    write("commitment.txt", await saved(page, "#save-commitment"));
    await page.fill("#value", VALUE);
    await page.click("#run-form .primary");
    await shows(page, "#run-form .problem", "does not exist until");

    await page.clock.setFixedTime(Date.now());
    await page.reload();
    await openTab(page, "draw");
    await page.fill("#value", VALUE);
    await page.click("#run-form .primary");
    const order = await finish(page);
    write("receipt.txt", await saved(page, "#save-receipt"));
    const verified = marbles("draw", "verify", "receipt.txt", "--commitment", "commitment.txt");
    assert.deepEqual(
      [verified.verified, verified.winners.length, verified.order],
      [true, 2, order],
    );
    assert.equal(await page.textContent("#fingerprint"), verified.fingerprint);

    await page.click("#again");
    await page.fill("#value", "6b".repeat(32));
    const [question] = await Promise.all([
      page
        .waitForEvent("dialog")
        .then(async (dialog) => (await dialog.dismiss(), dialog.message())),
      page.click("#run-form .primary"),
    ]);
    assert.match(question, /was run with another value/);
    assert.ok(await page.isHidden("#hud"));
  });
});

test("the page runs the terminal's commitment to the same receipt", async () => {
  await open(blankPage, async (page) => {
    await openTab(page, "draw");
    await page.click("summary");
    await page.fill("#commitment", read("raffle/commitment.txt"));
    await page.fill("#secret", VALUE);
    await page.click("#resume-form .wide");
    await shows(page, "#resume-form .problem", "the secret is not the one");
    await page.fill("#secret", read("raffle/secret.txt"));
    await page.click("#resume-form .wide");
    await page.fill("#value", "04, 8, 15");
    await page.click("#run-form .primary");
    await finish(page);
    assert.equal(await saved(page, "#save-receipt"), read("raffle/receipt.txt"));
  });
});

test("the page verifies the terminal's receipt, and none with a line changed", async () => {
  await open(blankPage, async (page) => {
    await openTab(page, "verify");
    await page.setInputFiles("#receipt-file", pathOf("raffle/receipt.txt"));
    await page.fill("#published", VALUE);
    await page.click("#verify-form .primary");
    await shows(page, "#verify-form .problem", "not the published");
    await page.fill("#published", fingerprint);
    await page.click("#verify-form .primary");
    await shows(page, "#unchecked", "'4 8 15' is the value");
    const listed = await page.locator("#verified-places .name").allTextContents();
    assert.deepEqual(listed, [...race.winners, ...race.alternates]);

    await page.fill("#published", "");
    const lines = read("raffle/receipt.txt").split("\n").filter(Boolean);
    for (const [at, line] of lines.entries()) {
      const changed = line.slice(0, -1) + (line.endsWith("1") ? "2" : "1");
      await page.fill("#receipt", lines.map((old, i) => (i === at ? changed : old)).join("\n"));
      await page.dispatchEvent("#verify-form", "submit");
      await shows(page, "#verify-form .problem", "does not verify");
      assert.ok(await page.isHidden("#verdict"), line);
    }
  });
});
