import assert from "node:assert/strict";
import { mkdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import test from "node:test";

import {
  blankPage,
  finish,
  marbles,
  pathOf,
  read,
  saved,
  scrub,
  shows,
  write,
} from "./browser.mjs";
import { open } from "./suite.mjs";

const standings = (page) => page.locator("#standings .name").allTextContents();
const clock = async (page) => Number(await page.inputValue("#scrubber"));
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

// Gives the test the page's clock: frames come only from runFrames, as far apart as it says.
async function takeClock(page) {
  await page.locator("#standings li").first().waitFor();
  await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    let [waiting, now] = [[], performance.now()];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.step = (count, gap) => {
      for (let i = 0; i < count; i++) {
        now += gap;
        for (const callback of waiting.splice(0)) callback(now);
      }
    };
  });
  return (count, gap = 100) => page.evaluate((both) => window.step(...both), [count, gap]);
}

test("the page is small, and plays the command line's race with sound and a slow finish", async () => {
  const race = marbles("race", "--seed", 11, "--mode", "place", "-o", "six.html");
  assert.ok(statSync(pathOf("six.html")).size < 500_000);
  await open("six.html", async (page) => {
    const runFrames = await takeClock(page);
    await page.evaluate(() => {
      const { start } = AudioBufferSourceNode.prototype;
      const { resume } = AudioContext.prototype;
      AudioContext.prototype.resume = function () {
        return (window.awake = resume.call(this));
      };
      window.sounds = 0;
      AudioBufferSourceNode.prototype.start = function () {
        window.sounds++;
        start.call(this);
      };
    });
    await page.click("#start");
    await page.evaluate(() => window.awake);
    await runFrames(20);
    assert.equal(await page.evaluate(() => window.sounds), 0, "the countdown has no hits");
    await runFrames(80);
    assert.ok(Math.abs((await clock(page)) - 7.8) < 0.25);
    const heard = await page.evaluate(() => window.sounds);
    assert.ok(heard > 5, "hits are heard");

    await page.keyboard.press("m");
    const won = parseFloat(await page.locator("#places .time").first().textContent());
    await scrub(page, won - 0.05);
    await runFrames(5);
    await page.keyboard.press(" ");
    await runFrames(1);
    assert.ok(Math.abs((await clock(page)) - (won + 0.05)) < 0.03, "quarter speed at the line");
    await shows(page, "#announcement", `${race.order[0]} wins!`);
    await page.keyboard.press(" ");
    await runFrames(400);
    assert.equal(await page.evaluate(() => window.sounds), heard, "muted");
    assert.deepEqual(await standings(page), race.order);
    assert.equal(await page.locator("#standings .finished").count(), 6);
    await shows(page, "#summary", `seed 11 · mode place · hash ${race.hash}`);
  });
});

// The standings come from the race that is drawn, and not from the result that was decided first.
test("pausing, scrubbing, speed and a hidden tab cannot change the race", async () => {
  const race = marbles("race", "--seed", 5, "--marbles", 120, "-o", "crowd.html");
  const tall = { viewport: { width: 900, height: 640 } };
  await open(
    "crowd.html",
    async (page) => {
      const runFrames = await takeClock(page);
      const standingsAt = async (time) => {
        await scrub(page, time);
        await runFrames(1);
        return standings(page);
      };
      const first = await standingsAt(17.3);
      for (const time of [30, 2, 29.9, 17.31, 17.29]) await standingsAt(time);
      assert.deepEqual(await standingsAt(17.3), first);

      for (const key of [" ", "+", "+"]) await page.keyboard.press(key);
      await runFrames(10, 37);
      await runFrames(1, 600_000); // a hidden tab gets no frames
      await page.keyboard.press(" ");
      await runFrames(3);
      const paused = await clock(page);
      assert.ok(Math.abs(paused - (17.3 + 4 * (9 * 0.037 + 0.1))) < 0.01);
      await page.keyboard.press("ArrowLeft");
      await runFrames(3);
      assert.ok(Math.abs((await clock(page)) - (paused - 2)) < 0.01);

      await page.keyboard.press(" ");
      await runFrames(250);
      assert.deepEqual(await standings(page), race.order.slice(0, 10));
      await page.selectOption("#follow", race.order[99]);
      await runFrames(1);
      await shows(page, "#standings .followed", `100${race.order[99]}`);
    },
    tall,
  );
});

test("a link and a saved page replay the race, from a static host too", async (t) => {
  const server = createServer((_, reply) =>
    reply.setHeader("content-type", "text/html").end(read(blankPage)),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  const host = `http://127.0.0.1:${server.address().port}/race.html`;
  write("names.txt", "Ann\nBo\nCy\nDee\n");
  const race = marbles(
    "race",
    "--names",
    "names.txt",
    "--winners",
    2,
    "--base-url",
    host,
    "-o",
    "own.html",
  );
  await open("own.html", async (page) => {
    await page.click("#copy-race-link");
    assert.equal(await clipboard(page), race.link);
    await finish(page);
    write("saved.html", await saved(page, "#save-page"));
  });
  for (const address of [race.link, "saved.html"])
    await open(address, async (page) => assert.deepEqual(await finish(page), race.order));
});

test("a link that is cut short or from another version is refused", async () => {
  const fragment = marbles("race").link.split("#")[1];
  mkdirSync(pathOf("mine"));
  write("mine/ramp.1.module", "height 8\nline 0,2 5,5\n");
  write("mine/ramp.2.module", "height 8\nline 12,2 7,5\n");
  marbles("art", "bake", "--modules", "mine", "--seeds", "1-20");
  const other = marbles("race", "--modules", "mine", "-o", "other.html");
  await open(`${blankPage}#${fragment.slice(0, -3)}`, async (page) => {
    await shows(page, "#link-form .problem", "cut short or damaged");
    await page.fill("#replay-link", other.link);
    await page.click("#link-form .primary");
    await shows(page, "#link-form .problem", "would be a different race");
    assert.ok(await page.isHidden("#hud"));
  });
  await open("other.html", async (page) => assert.deepEqual(await finish(page), other.order));
});

test("a link that no browser would open gives way to the saved page", async () => {
  marbles("race", "-o", "long.html");
  await open("long.html", async (page) => {
    await finish(page);
    assert.ok(await page.isVisible("#copy-link"));
    await page.$eval("#base-url", (address) => {
      address.value = `https://example.com/${"a".repeat(2 << 20)}`;
      address.dispatchEvent(new Event("input"));
    });
    await shows(page, "#link-warning", "too long for a browser to open");
    assert.ok(await page.isHidden("#copy-link"));
  });
});

test("themes and the transparent background reach the canvas, and a phone has room", async () => {
  marbles("race", "--theme", "starlight", "-o", "night.html");
  const corner = (page) =>
    page.$eval("#canvas", (canvas) => [...canvas.getContext("2d").getImageData(0, 0, 1, 1).data]);
  const phone = { viewport: { width: 340, height: 640 }, isMobile: true, hasTouch: true };
  await open(
    "night.html",
    async (page) => {
      await page.locator("#standings li").first().waitFor();
      const night = await corner(page);
      await page.keyboard.press("t");
      assert.ok((await corner(page))[1] > night[1] + 80);
      await finish(page);
      const outside = await page.$$eval("#hud :is(button, select, #standings li)", (all) =>
        all.filter((part) => part.getBoundingClientRect().right > 340).map((part) => part.id),
      );
      assert.deepEqual(outside, []);
      await page.click("#copy-obs-link");
      await page.goto(await clipboard(page));
      await page.locator(".transparent #start").waitFor();
      assert.deepEqual([night[3], (await corner(page))[3]], [255, 0]);
      const background = await page.$eval("html", (root) => getComputedStyle(root).backgroundColor);
      assert.equal(background, "rgba(0, 0, 0, 0)");
      await page.click("#menu");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
    },
    phone,
  );
});
