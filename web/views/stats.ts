// The record of the player's picks, the rank that it earns, and the skins that ranks unlock.
import type { Outcome, Replies } from "../core/calls";
import { call } from "../core/kernel";
import { marbleIcon } from "../stage/painter";
import { attempt, on, reasonOf, toast } from "../support/actions";
import { chosen, counted, find, make, part, setText, span } from "../support/dom";
import { download, onFile, readText } from "../support/files";
import { load, save } from "../support/storage";
import { emptyStats, readStats, type Stats, writeStats } from "./stats_store";

const KEY = "stats";
const MOST_BYTES = 1 << 20;
const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

let rules: Replies["rules"];

// Read afresh each time, since another tab may have played. Stats that this version cannot read
// throw, and so are never overwritten unasked.
function stored(): Stats {
  const json = load(KEY);
  return json ? readStats(json) : emptyStats();
}

function tallyOf(stats: Stats, mode: string) {
  return stats.modes.get(mode) ?? { races: 0, hits: 0 };
}

function pointsOf(stats: Stats): number {
  return rules.modes.reduce((sum, { name }, mode) => {
    const { races, hits } = tallyOf(stats, name);
    return sum + call("points", mode, races, hits);
  }, 0);
}

const rankOf = (stats: Stats) => call("rank", pointsOf(stats));

export function wornSkin(): number {
  try {
    const stats = stored();
    const skin = rules.ranks.findIndex((rank) => rank.skin === stats.skin);
    return skin >= 0 && skin <= rankOf(stats) ? skin : 0;
  } catch {
    return 0;
  }
}

// Returns what to tell the player.
export function recordPick(mode: string, { hit, place }: NonNullable<Outcome["pick"]>): string {
  const verdict = `${hit ? "Your pick came in!" : "Not this time."} Your marble was ${ORDINALS[place] ?? ""}.`;
  try {
    const stats = stored();
    const [points, rank] = [pointsOf(stats), rankOf(stats)];
    const { races, hits } = tallyOf(stats, mode);
    stats.modes.set(mode, { races: races + 1, hits: hits + Number(hit) });
    stats.places[place] = (stats.places[place] ?? 0) + 1;
    stats.streak = hit ? stats.streak + 1 : 0;
    stats.bestStreak = Math.max(stats.bestStreak, stats.streak);
    const reached = rankOf(stats) > rank ? rules.ranks[rankOf(stats)] : undefined;
    stats.skin = reached?.skin ?? stats.skin;
    const kept = save(KEY, writeStats(stats))
      ? ""
      : " This browser keeps no stats, so export them before you leave.";
    const news = reached ? ` New rank: ${reached.title}, with the ${reached.skin} skin.` : "";
    return `${verdict} +${counted(pointsOf(stats) - points, "point")}.${news}${kept}`;
  } catch (failure) {
    return `${verdict} It was not counted: ${reasonOf(failure)}.`;
  }
}

function showRank(stats: Stats): void {
  const [points, rank, worn] = [pointsOf(stats), rankOf(stats), wornSkin()];
  const [now, next] = [rules.ranks[rank], rules.ranks[rank + 1]];
  part("rank-marble").replaceChildren(marbleIcon({ color: 4, skin: worn }, 64));
  setText("rank", now?.title ?? "");
  setText(
    "points",
    counted(points, "point") + (next ? ` · ${next.points - points} more to ${next.title}` : ""),
  );
  Object.assign(find("#rank-progress", HTMLProgressElement), {
    max: next?.points ?? points,
    value: points,
  });
  const skins = rules.ranks.map(({ skin: value, title, points: needed }, skin) => {
    const radio = make("input", {
      type: "radio",
      name: "skin",
      value,
      checked: skin === worn,
      disabled: skin > rank,
    });
    const note = make("small", {}, skin > rank ? `At ${needed} points` : title);
    return make(
      "label",
      { className: "choice" },
      radio,
      marbleIcon({ color: 4, skin }, 48),
      span("", value),
      note,
    );
  });
  part("skins").replaceChildren(...skins);
}

function showRecord(stats: Stats): void {
  const rows = rules.modes.map(({ name, odds }) => {
    const { races, hits } = tallyOf(stats, name);
    const share = (rate: number) => (Number.isFinite(rate) ? `${(100 * rate).toFixed(0)}%` : "–");
    const cells = [String(races), String(hits), share(hits / races), share(1 / odds)];
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, name),
      ...cells.map((cell) => make("td", {}, cell)),
    );
  });
  part("record").replaceChildren(...rows);
  const bars = stats.places.map((count, place) => {
    const bar = span("bar", "");
    bar.style.height = `${(56 * count) / Math.max(...stats.places, 1)}px`;
    return make(
      "li",
      {},
      make("b", {}, String(count)),
      bar,
      make("small", {}, ORDINALS[place] ?? ""),
    );
  });
  part("finishes").replaceChildren(...bars);
  setText("streak", `Streak ${stats.streak} · best ${stats.bestStreak}`);
}

function show(): void {
  const stats = stored();
  showRank(stats);
  showRecord(stats);
}

async function importStats(file: File): Promise<void> {
  const stats = readStats(await readText(file, MOST_BYTES));
  if (load(KEY) && !confirm(`Replace the stats in this browser with those of ${file.name}?`))
    return;
  save(KEY, writeStats(stats));
  show();
  toast("Stats imported");
}

export function startStats(given: Replies["rules"]): void {
  rules = given;
  part("stats").addEventListener("show", () => attempt(part("stats"), show));
  on("skins", "change", () => {
    save(KEY, writeStats({ ...stored(), skin: chosen("skin") }));
    show();
    find("#skins :checked", HTMLElement).focus();
  });
  on("export-stats", "click", () =>
    download("marbles-stats.json", load(KEY) ?? writeStats(emptyStats())),
  );
  onFile("stats", importStats);
}
