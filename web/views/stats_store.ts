// The stats as they are stored and exported (docs/page.md). Every later version must read these.
import { fieldsOf, parseFields } from "../support/storage";

const FORMAT = "marbles-stats";
const VERSION = 1;
const PLACES = 6;

export interface Stats {
  skin: string;
  streak: number;
  bestStreak: number;
  places: number[]; // how often the picked marble took each
  modes: Map<string, { races: number; hits: number }>;
}

export function emptyStats(): Stats {
  return {
    skin: "",
    streak: 0,
    bestStreak: 0,
    places: Array<number>(PLACES).fill(0),
    modes: new Map(),
  };
}

export function writeStats(stats: Stats): string {
  const modes = Object.fromEntries(stats.modes);
  return JSON.stringify({ format: FORMAT, version: VERSION, ...stats, modes }, null, 2);
}

function count(value: unknown, field: string, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most)
    return value;
  throw new Error(`these stats are damaged: '${field}' is not a possible count`);
}

export function readStats(json: string): Stats {
  const { format, version, skin, streak, bestStreak, places, modes } = parseFields(json);
  if (format !== FORMAT) throw new Error("that is not a file of stats that this page exported");
  if (count(version, "version") > VERSION)
    throw new Error("these stats are from a later version of the page; open them there");
  const stats = emptyStats();
  stats.skin = typeof skin === "string" ? skin : "";
  stats.bestStreak = count(bestStreak, "bestStreak");
  stats.streak = count(streak, "streak", stats.bestStreak);
  stats.places = stats.places.map((_, place) => count(fieldsOf(places)[place], "places"));
  for (const [name, tally] of Object.entries(fieldsOf(modes))) {
    const races = count(fieldsOf(tally)["races"], "races");
    stats.modes.set(name, { races, hits: count(fieldsOf(tally)["hits"], "hits", races) });
  }
  const sum = (counts: number[]) => counts.reduce((a, b) => a + b, 0);
  if (sum(stats.places) !== sum(Array.from(stats.modes.values(), ({ races }) => races)))
    throw new Error("these stats are damaged: 'places' and 'modes' count different races");
  return stats;
}
