import assert from "node:assert/strict";
import test from "node:test";

import { blankPage, finish, marbles, read, saved, shows, write } from "./browser.mjs";
import { open } from "./suite.mjs";

const NAMES = ["Ines", "Søren", "Renée", 'Jo "JJ" Ray', "Lu, Ann"];
const quoted = NAMES.map((name) => `"${name.replaceAll('"', '""')}"`);
const utf16 = Buffer.from(`\ufeffName\tTickets\r\n${quoted.join("\t1\r\n")}\t1`, "utf16le");

const FILES = {
  "plain.txt": `Name\n${NAMES.join("\n")}\n`,
  "notepad.txt": `\ufeffName\r\n${NAMES.join(" \r\n\r\n")}`,
  "old-mac.txt": `Name\r${NAMES.join("\r").normalize("NFD")}`,
  "one-line.txt": quoted.join(","),
  "excel.csv": Buffer.from(
    `Raffle;\r\nName;Tickets\r\n;\r\n${quoted.join(";1\r\n")};1\r\n`,
    "latin1",
  ),
  "unicode.tsv": utf16,
  "big-endian.tsv": Buffer.from(utf16).swap16(),
  "notes.csv": `Note,Name\n${quoted.map((name) => `"two\nlines",${name}`).join("\n")}`,
  "unclosed-quote.tsv": `Note\tName\n"a\t${NAMES.join("\nb\t")}`,
  "too-long-to-show.txt": `Name\n${NAMES.join("\n".repeat(20_000))}`,
};

async function start(page, seed) {
  await page.fill("#seed", String(seed));
  await page.press("#seed", "Enter");
  await page.locator("#hud").waitFor();
}

test("a list gives the command line's race however it was saved", async () => {
  await open(blankPage, async (page) => {
    for (const [seed, [name, content]] of Object.entries(FILES).entries()) {
      const race = marbles("race", "--names", write(name, content), "--seed", seed);
      assert.deepEqual([...race.order].sort(), [...NAMES].sort(), name);
      await page.fill("#names", "");
      await page.locator("#names-summary:empty").waitFor({ state: "attached" });
      await page.setInputFiles("#names-file", write(name, content));
      await shows(page, "#names-summary", "5 people");
      await start(page, seed);
      assert.ok(page.url().endsWith(race.link), name);
      assert.deepEqual(await page.locator("#places .name").allTextContents(), race.order, name);
      await page.dispatchEvent("#menu", "click");
    }
  });
});

test("a bad list says why and loses nothing, and repeats are reported", async () => {
  await open(blankPage, async (page) => {
    await page.fill("#names", "Name,Tickets\nAnn,2\nBo,many");
    await page.click("#names-form .primary");
    await shows(page, "#names-form .problem", "row 3: 'many' is not a number of tickets");
    await page.setInputFiles("#names-file", write("book.xlsx", "PK\x03\x04\0\0"));
    await shows(page, "#names-form .problem", "save it as CSV");
    assert.match(await page.inputValue("#names"), /Bo,many/);
    await page.fill("#names", "Ann\nBo\nann");
    await shows(page, "#names-notes", "Ann is repeated");
    await page.fill("#winners", "3");
    await page.click("#names-form .primary");
    await shows(page, "#names-form .problem", "cannot be 3 winners among 2");
  });
});

test("names stay text in the page, the saved page and the CSV", async () => {
  const names = [
    "</script><script>document.title=1</script>",
    "<img src=x onerror=document.title=1>",
    "<b>Max</b> &amp; <!--",
    "=1+1",
    "\\u0041\\\"'",
    "%s%n $& ${1}",
    "__proto__",
    "محمد 민준 👩‍👩‍👧",
  ];
  write("odd.txt", names.join("\n"));
  const race = marbles(
    "race",
    "--names",
    "odd.txt",
    "--seed",
    1,
    "--base-url",
    '"><b>',
    "-o",
    "odd.html",
  );
  marbles("race", "--link", race.link, "-o", "odd.csv");
  assert.deepEqual([...race.order].sort(), [...names].sort());
  for (const address of ["odd.html", "again.html"])
    await open(address, async (page) => {
      assert.deepEqual(await finish(page), race.order);
      assert.equal(await page.title(), "Marble Derby");
      assert.equal(await page.locator("img, #hud b, body > b, script ~ script").count(), 0);
      assert.equal(await saved(page, "#save-csv"), read("odd.csv"));
      await page.click("#copy-results");
      const copied = await page.evaluate(() => navigator.clipboard.readText());
      assert.equal(copied.split("\n")[1], `1. ${race.order[0]} (winner)`);
      write("again.html", await saved(page, "#save-page"));
    });
});

test("heats with tickets and several winners give the command line's results", async () => {
  const rows = Array.from({ length: 520 }, (_, i) => `Person ${i},${1 + (i % 3)}`);
  write("many.csv", rows.join("\n"));
  const race = marbles("race", "--names", "many.csv", "--winners", 4, "--seed", 9, "-o", "out.csv");
  assert.equal(race.heats, 3);
  await open(blankPage, async (page) => {
    await page.fill("#names", rows.join("\n"));
    await page.fill("#winners", "4");
    await start(page, 9);
    await finish(page);
    assert.deepEqual(await page.locator("#places .winner .name").allTextContents(), race.winners);
    assert.equal(await saved(page, "#save-csv"), read("out.csv"));
    await shows(page, "#summary", race.hash);

    await page.click("#again");
    await page.fill("#names", "Ann,50000\nBo,50000");
    await page.fill("#winners", "1");
    await page.press("#seed", "Enter");
    await page.click("#stop-heats");
    await shows(page, "#names-form .problem", "stopped");
  });
});
