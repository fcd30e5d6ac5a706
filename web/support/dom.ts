// Users' text only ever enters the page as text nodes and values, never as markup.

export function find<Type extends Element>(selector: string, type: new () => Type): Type {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

export const part = (id: string) => find(`#${id}`, HTMLElement);
export const input = (id: string) => find(`#${id}`, HTMLInputElement);
export const textArea = (id: string) => find(`#${id}`, HTMLTextAreaElement);

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const span = (className: string, text: string) => make("span", { className }, text);
// A right-to-left name must not turn its neighbours around.
export const nameOf = (name: string) => make("bdi", { className: "name", title: name }, name);

export function setText(id: string, text: string): void {
  const element = part(id);
  if (element.textContent !== text) element.textContent = text;
}

export function listLines(id: string, text: string): void {
  const lines = text.split("\n").filter(Boolean);
  part(id).replaceChildren(...lines.map((line) => make("li", {}, line)));
}

export function chosen(group: string): string {
  return find(`input[name=${group}]:checked`, HTMLInputElement).value;
}

// What the build or the command line wrote into this copy of the page.
export function presets(name: string): string[] {
  const found = document.querySelectorAll<HTMLMetaElement>(`meta[name=${name}]`);
  return Array.from(found, (meta) => meta.content).filter(Boolean);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
