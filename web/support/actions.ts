// Runs what a user asked for, and tells them how it went.
import { part } from "./dom";

export function toast(message: string): void {
  const bubble = part("toast");
  bubble.textContent = message;
  bubble.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.04, 0.9, 1] }, 4000);
}

export function reasonOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}

const problemOf = (source: Element) => source.closest("form")?.querySelector(".problem");

// In the `.problem` of the source's form, or else as a toast.
export function report(source: Element, failure: unknown): void {
  const problem = problemOf(source);
  if (!problem) toast(reasonOf(failure));
  problem?.replaceChildren(reasonOf(failure));
  problem?.scrollIntoView({ block: "nearest" });
}

export function attempt(source: Element, action: () => unknown): void {
  problemOf(source)?.replaceChildren();
  new Promise((resolve) => resolve(action())).catch((failure: unknown) => report(source, failure));
}

export function on(
  id: string,
  type: "click" | "submit" | "change" | "input",
  action: () => unknown,
): void {
  const element = part(id);
  element.addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    attempt(element, action);
  });
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied`);
  } catch {
    prompt("This browser will not let the page copy. Copy it from here:", text);
  }
}
