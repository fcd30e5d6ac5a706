// A browser may refuse storage or run out of it; the page then remembers until it is closed.

const PREFIX = "marbles.";
const unsaved = new Map<string, string>();

export function load(key: string): string | null {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

// False if it will not outlast the page.
export function save(key: string, text: string): boolean {
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}

// The fields of a JSON object, and none for anything else.
export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? { ...value } : {};
}

export function parseFields(json: string | null): Record<string, unknown> {
  try {
    return fieldsOf(JSON.parse(json ?? ""));
  } catch {
    return {};
  }
}
