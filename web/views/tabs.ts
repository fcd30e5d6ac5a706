// The page shows either the race or the menu, which has one section open.
import { find, part } from "../support/dom";

const tabs = document.querySelectorAll<HTMLButtonElement>("nav button");

export function showView(view: "watch" | "menu"): void {
  document.body.dataset["view"] = view;
  part("hud").hidden = view !== "watch";
  part("panel").hidden = view !== "menu";
  (view === "watch" ? part("hud") : find("nav [aria-current]", HTMLElement)).focus();
}

export function showTab(name: string): void {
  for (const tab of tabs) {
    tab.ariaCurrent = tab.value === name ? "page" : null;
    part(tab.value).hidden = tab.value !== name;
  }
  // A race and a draw share one list of names.
  part(name).querySelector(".entrants-slot")?.append(part("entrants"));
  part(name).dispatchEvent(new Event("show"));
}

export function startTabs(): void {
  for (const tab of tabs) tab.onclick = () => showTab(tab.value);
}
