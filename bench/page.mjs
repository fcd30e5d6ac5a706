// Usage: node bench/page.mjs build/marbles [NAMES...]
// For each number of names, prints the time from opening a page to its decided race, and the script
// time of its frames from Chromium's own trace: the kernel's steps, the art, the canvas calls, the
// standings and the sound. It watches stretches spread over the race.
import { launch, marbles, scrub, urlOf, visit, write } from "../tests/page/browser.mjs";

const COUNTS = process.argv.length > 3 ? process.argv.slice(3).map(Number) : [6, 300, 3000];
const STRETCHES = 6;
const FRAMES = 60; // in each
const DESKTOP = { viewport: { width: 1280, height: 720 }, reducedMotion: "no-preference" };

// Frames are told that they are 1/60 s apart, so each does the same work on a slow machine.
function paceFrames() {
  const request = requestAnimationFrame;
  const now = performance.now();
  let frames = 0;
  window.requestAnimationFrame = (frame) => request(() => frame(now + (++frames * 1000) / 60));
  window.awaitFrames = async (count) => {
    for (const end = frames + count; frames < end;) await new Promise((go) => setTimeout(go, 20));
  };
}

async function traceFrames(browser, page, duration) {
  const frames = [];
  await page.click("#hud"); // which lets it sound
  await page.evaluate(paceFrames);
  for (let stretch = 0; stretch < STRETCHES; stretch++) {
    await scrub(page, (duration * stretch) / STRETCHES);
    await page.evaluate(() => window.awaitFrames(1));
    await browser.startTracing(page, { categories: ["devtools.timeline"] });
    await page.evaluate((count) => window.awaitFrames(count), FRAMES);
    const { traceEvents } = JSON.parse(await browser.stopTracing());
    frames.push(...traceEvents.filter(({ name, dur }) => name === "FireAnimationFrame" && dur));
  }
  return frames;
}

function spread(microseconds) {
  microseconds.sort((a, b) => a - b);
  const at = (share) => microseconds[Math.floor(share * (microseconds.length - 1))] / 1000;
  return { median: at(0.5), p95: at(0.95), p99: at(0.99), max: at(1) };
}

const browser = await launch();
for (const count of COUNTS) {
  write("names.txt", Array.from({ length: count }, (_, i) => `Entrant ${i}`).join("\n"));
  const race = marbles("race", "--seed", 1, "--names", "names.txt", "-o", "race.html");
  const measure = async (page) => {
    const open_s = (await page.evaluate(() => Math.round(performance.now()))) / 1000;
    const frames = await traceFrames(browser, page, race.duration_s);
    const [cpu_ms, wall_ms] = ["tdur", "dur"].map((key) =>
      spread(frames.map((frame) => frame[key])),
    );
    console.log(JSON.stringify({ names: count, open_s, frames: frames.length, cpu_ms, wall_ms }));
  };
  await visit(browser, urlOf("race.html"), measure, DESKTOP);
}
await browser.close();
