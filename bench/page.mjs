// Usage: node bench/page.mjs build/marbles
// Prints the script time of the page's frames in Chromium, which includes the kernel's steps, the
// art, the canvas calls, the standings and the sound. It watches stretches spread over one race.
import { launch, marbles, scrub, urlOf, visit } from "../tests/page/browser.mjs";

const STRETCHES = 8;
const FRAMES = 60; // in each
const DESKTOP = { viewport: { width: 1280, height: 720 }, reducedMotion: "no-preference" };

// Frames are told that they are 1/60 s apart, so each does the same work on a slow machine.
function timeFrames() {
  const request = requestAnimationFrame;
  let now = performance.now();
  window.times = [];
  window.requestAnimationFrame = (frame) =>
    request(() => {
      const start = performance.now();
      frame((now += 1000 / 60));
      window.times.push(performance.now() - start);
    });
}

async function takeFrames(count) {
  window.times = [];
  while (window.times.length <= count) await new Promise((resolve) => setTimeout(resolve, 20));
  return window.times.slice(0, count + 1);
}

const browser = await launch();
const report = {};
for (const count of [6, 500]) {
  const race = marbles("race", "--seed", 1, "--marbles", count, "-o", "race.html");
  const times = [];
  await visit(
    browser,
    urlOf("race.html"),
    async (page) => {
      await page.click("#hud");
      await page.evaluate(timeFrames);
      for (let stretch = 0; stretch < STRETCHES; stretch++) {
        await scrub(page, (race.duration_s * stretch) / STRETCHES);
        times.push(...(await page.evaluate(takeFrames, FRAMES)).slice(1)); // the first one seeks
      }
    },
    DESKTOP,
  );
  times.sort((a, b) => a - b);
  const at = (share) => Number(times[Math.floor(share * (times.length - 1))].toFixed(2));
  report[`marbles_${count}`] = {
    median_ms: at(0.5),
    p95_ms: at(0.95),
    p99_ms: at(0.99),
    max_ms: at(1),
  };
}
await browser.close();
console.log(JSON.stringify(report, null, 2));
