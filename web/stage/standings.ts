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
  const before = new Map(Array.from(list.children, (row) => [row, row.getBoundingClientRect()]));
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
  for (const row of settings.calm ? [] : after) {
    const [from, to] = [before.get(row), row.getBoundingClientRect()];
    if (from && (from.x !== to.x || from.y !== to.y))
      row.animate(
        { translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] },
        { duration: 220, easing: "ease-out" },
      );
  }
}
