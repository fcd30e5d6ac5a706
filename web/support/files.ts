import { attempt, on } from "./actions";
import { input, make, part } from "./dom";

function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

// In the encodings that the command line reads.
export async function readText(file: File, mostBytes: number): Promise<string> {
  if (file.size > mostBytes)
    throw new Error(`${file.name} is larger than the limit of ${mostBytes >> 20} MB`);
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text.includes("\0")) {
    const format = text.startsWith("PK") ? "CSV (UTF-8)" : "UTF-8 text";
    throw new Error(`${file.name} is not a text file; save it as ${format}`);
  }
  return text;
}

// Takes a file that is chosen with the input `ID-file`, or dropped on `ID`.
export function onFile(id: string, take: (file: File) => unknown): void {
  const [chooser, target] = [input(`${id}-file`), part(id)];
  on(chooser.id, "change", () => {
    const file = chooser.files?.[0];
    chooser.value = ""; // so that the same file can be chosen again
    return file && take(file);
  });
  target.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  target.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    attempt(target, () => take(file));
  });
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
