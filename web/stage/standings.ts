import { ask } from "../core/kernel";
import { make, nameOf, part, span } from "../support/dom";
import { settings } from "../support/settings";
import { marbleIcon } from "./painter";
import { player } from "./player";

const list = part("standings");
const rows = new Map<number, { row: HTMLElement; place: HTMLElement }>();
let shown = "";

export function clearStandings(): void {
  rows.clear();
  shown = "";
}

function rowOf(marble: number) {
  const runner = player.cast.marbles[marble];
  let found = rows.get(marble);
  if (!found && runner) {
    const place = span("place", "");
    const flag = make("span", { className: "flag", role: "img", ariaLabel: "finished" });
    found = {
      place,
      row: make("li", {}, place, marbleIcon(runner, 22), nameOf(runner.name), flag),
    };
    rows.set(marble, found);
  }
  return found;
}

export function showStandings(followed: number): void {
  const most = Number(getComputedStyle(list).getPropertyValue("--rows"));
  const standings = ask("standings", most);
  const state = JSON.stringify([standings, followed]);
  if (state === shown) return;
  shown = state;
  const before = Array.from(list.children);
  const after: HTMLElement[] = [];
  for (const { marble, place, finished } of standings) {
    const found = rowOf(marble);
    if (!found) continue;
    found.place.textContent = String(place + 1);
    found.row.classList.toggle("finished", finished);
    found.row.classList.toggle("followed", marble === followed);
    after.push(found.row);
  }
  list.replaceChildren(...after);
  // A row that slid to its new place would cross the others.
  for (const [index, row] of after.entries())
    if (row !== before[index] && !settings.calm)
      row.animate({ opacity: [0.3, 1], scale: [0.94, 1] }, { duration: 220, easing: "ease-out" });
}
