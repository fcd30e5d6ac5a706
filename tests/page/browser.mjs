// What the page's tests and its benchmark share: the program, a scratch folder and Chromium.
// The program's path is the script's first argument.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const program = resolve(process.argv[2]);
const scratch = mkdtempSync(join(tmpdir(), "marbles-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const blankPage = join(dirname(program), "race.html");
export const pathOf = (name) => resolve(scratch, name);
export const urlOf = (name) => pathToFileURL(pathOf(name)).href;
export const read = (name) => readFileSync(pathOf(name), "utf8");

export function write(name, content) {
  writeFileSync(pathOf(name), content);
  return pathOf(name);
}

// Throws, with the program's message, if it fails.
export function marbles(...words) {
  const options = { cwd: scratch, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity };
  return JSON.parse(execFileSync(program, [...words.map(String), "--json"], options));
}

export function launch() {
  const found = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  return chromium.launch({
    executablePath: found.trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

// Calls `use` with the page in a fresh profile. It must throw nothing and fetch nothing.
// Under reduced motion no race starts by itself, which keeps tests quick.
export async function visit(browser, url, use, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 800, height: 600 },
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  context.setDefaultTimeout(60_000);
  const faults = [];
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  const own = (address) => /^(blob|data):/.test(address) || url.startsWith(address);
  page.on("request", (request) => own(request.url()) || faults.push(request.url()));
  try {
    await page.goto(url);
    await page.locator("main:not([hidden])").waitFor();
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

// Skips to the end of the race, and returns the names on the results card.
export async function finish(page) {
  await page.click("#finish");
  return page.locator("#places .name").allTextContents();
}

export async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return read(await download.path());
}

export function shows(page, selector, text) {
  return page.locator(selector, { hasText: text }).waitFor();
}

export const openTab = (page, name) => page.click(`nav [value=${name}]`);

export function scrub(page, time) {
  return page.$eval(
    "#scrubber",
    (scrubber, value) => {
      scrubber.value = value;
      scrubber.dispatchEvent(new Event("input"));
    },
    time,
  );
}
