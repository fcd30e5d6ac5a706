// Replaying a link, or a book (docs/books.md).
import { ask, must } from "../core/kernel";
import { withMeet } from "../core/meet";
import { play } from "../stage/player";
import { decide, stage, watch } from "../stage/watch";
import { on, report } from "../support/actions";
import { input, part, presets, setText, textArea } from "../support/dom";
import { onFile } from "../support/files";
import { settings, takeLinkSettings } from "../support/settings";
import { fieldsOf, parseFields } from "../support/storage";
import { showTab, showView } from "./tabs";

const LONGEST_BOOK = 1 << 16;

let books: File | undefined;

function replayLink(link: string, playing: boolean): Promise<void> {
  return withMeet(async (meet) => {
    must("read_link", meet, link.trim());
    await decide(meet);
    stage(meet);
    watch(playing);
  });
}

function replayBook(json: string, playing: boolean): Promise<void> {
  const { id, events, payoutMultiplier: payout } = parseFields(json);
  const { kernel, board, mode, seed, pick, order, hash } = fieldsOf(fieldsOf(events)[0]);
  if (typeof kernel !== "number" || typeof payout !== "number")
    throw new Error("that is not a book; give one whole line of a books file");
  return withMeet(async (meet) => {
    must("read_book", meet, kernel, String(board), String(mode), String(seed));
    await decide(meet);
    must("check_book", meet, String(pick), String(order), String(hash), payout);
    const { marbles } = ask("rules");
    const picked = ask("outcome", meet).pick?.marbles.map((marble) => marbles[marble]) ?? [];
    stage(meet, {
      remark: `Book ${String(id)} replays exactly. It picks ${picked.join(" then ")} and pays ${payout / 100}×.`,
    });
    watch(playing);
  });
}

// A file may hold a hundred million books, so it is read as a stream.
async function findBook(file: File, number: number): Promise<string> {
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let [passed, rest] = [0, ""];
  while (rest.length < LONGEST_BOOK) {
    const { done, value } = await reader.read();
    const lines = (rest + (done ? "\n" : value)).split("\n");
    rest = lines.pop() ?? "";
    const filled = lines.filter((line) => line.trim());
    const book = filled[number - 1 - passed];
    if (book) {
      await reader.cancel();
      return book;
    }
    passed += filled.length;
    if (done) throw new Error(`${file.name} ends at book ${passed}`);
  }
  throw new Error(`${file.name} is not a books file`);
}

function useFile(file: File | undefined): void {
  books = file;
  setText("book-source", file ? `Book in ${file.name}` : "");
  part("book-chooser").hidden = input("book-number").disabled = !file;
}

// Opens the race that the address, or else this copy of the page, holds. False if none opened.
export async function openAddress(): Promise<boolean> {
  const fields = new URLSearchParams(location.hash.slice(1));
  takeLinkSettings(fields);
  const book = fields.get("book");
  const link = fields.has("race") ? location.hash : presets("race")[0];
  try {
    if (book) await replayBook(book, !settings.calm);
    else if (link) await replayLink(link, !settings.calm);
    return [book, link].some(Boolean);
  } catch (failure) {
    play(false);
    showTab("replay");
    showView("menu");
    report(part(book ? "book-form" : "link-form"), failure);
    return false;
  }
}

export function startReplay(): void {
  on("link-form", "submit", () => replayLink(textArea("replay-link").value, true));
  on("book-form", "submit", async () => {
    if (books) textArea("book").value = await findBook(books, input("book-number").valueAsNumber);
    await replayBook(textArea("book").value, true);
  });
  on("book", "input", () => useFile(undefined));
  onFile("book", (file) => {
    if (file.name.endsWith(".zst"))
      throw new Error(
        `browsers cannot unpack this; run zstd -d ${file.name}, and load what it writes`,
      );
    textArea("book").value = "";
    useFile(file);
  });
  addEventListener("hashchange", () => void openAddress());
}
