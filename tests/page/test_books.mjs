import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";

import { blankPage, finish, marbles, openTab, pathOf, read, shows } from "./browser.mjs";
import { open } from "./suite.mjs";

const COLORS = ["Red", "Blue", "Yellow", "Green", "Violet", "Orange"];

marbles("books", "-o", "books", "--races", 400);

function booksOf(mode) {
  execFileSync("zstd", ["-dqf", pathOf(`books/books_${mode}.jsonl.zst`)]);
  return read(`books/books_${mode}.jsonl`)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const orderOf = (book) => book.events[0].order.map((marble) => COLORS[marble]);

test("a book in the address replays to its order, in every mode", async () => {
  await open(blankPage, async (page) => {
    for (const mode of ["win", "place", "exacta"]) {
      const books = booksOf(mode);
      for (const hit of [true, false]) {
        const book = books.find(({ payoutMultiplier }) => payoutMultiplier > 0 === hit);
        await page.evaluate(
          (json) => (location.hash = `book=${encodeURIComponent(json)}`),
          JSON.stringify(book),
        );
        await shows(page, "#hud:has(#start:visible)", book.events[0].hash);
        assert.deepEqual(await finish(page), orderOf(book));
        await shows(page, "#remark", `pays ${book.payoutMultiplier / 100}×`);
      }
    }
  });
});

test("a book is found in its file, and one that was changed is refused", async () => {
  const book = booksOf("win")[399];
  await open(blankPage, async (page) => {
    await openTab(page, "replay");
    const changes = [
      [{ order: [...book.events[0].order].reverse() }, "the book's order is"],
      [{ pick: [(book.events[0].pick[0] + 1) % 6] }, "the book's pick is"],
      [{ hash: "0".repeat(16) }, "the book's hash is"],
      [{ kernel: 99 }, "would be a different race"],
      [{}, "does not fit its payout", book.payoutMultiplier ? 0 : 580],
    ];
    for (const [change, message, payoutMultiplier = book.payoutMultiplier] of changes) {
      await page.fill(
        "#book",
        JSON.stringify({ payoutMultiplier, events: [{ ...book.events[0], ...change }] }),
      );
      await page.dispatchEvent("#book-form", "submit");
      await shows(page, "#book-form .problem", message);
    }
    await page.setInputFiles("#book-file", pathOf("books/books_win.jsonl"));
    await page.fill("#book-number", "401");
    await page.press("#book-number", "Enter");
    await shows(page, "#book-form .problem", "ends at book 400");
    await page.fill("#book-number", "400");
    await page.press("#book-number", "Enter");
    assert.deepEqual(await finish(page), orderOf(book));
    await shows(page, "#remark", "Book 400 replays exactly");
  });
});
