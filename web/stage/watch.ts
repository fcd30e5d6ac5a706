// Deciding a meet and then showing it: the countdown, the race, the winner and the result.
import { NO_MARBLE } from "../core/calls";
import { ask, call, must, text } from "../core/kernel";
import { randomSeed, runContest, withMeet } from "../core/meet";
import { on } from "../support/actions";
import { find, make, nameOf, part, setText } from "../support/dom";
import { onSettings, settings } from "../support/settings";
import { showView } from "../views/tabs";
import { COUNTDOWN, showClock, startControls, togglePlay } from "./controls";
import { marbleIcon } from "./painter";
import { openStage, play, player, redraw, seek, startPlayer } from "./player";
import { fillResults, type Result, startResults } from "./results";
import { wakeSound } from "./sound";
import { clearStandings, showStandings } from "./standings";

export interface Occasion extends Pick<Result, "receipt" | "remark"> {
  skin?: number; // of the picked marble
  // Called when the result is first shown. It returns the remark.
  onResult?: (() => string) | undefined;
}

const LISTING_PERIOD = 400; // ms; standings that changed oftener could not be read
const CLOCK_PERIOD = 100; // ms
const LONGEST_KEPT_LINK = 100_000;
const DEMO_STILL = 7; // s: the moment shown under reduced motion

const camera = find("#follow", HTMLSelectElement);
let occasion: Occasion = {};
let phase = "";
let [listedAt, clockedAt] = [0, 0];
let heats = new AbortController();

export async function decide(meet: number): Promise<void> {
  const dialog = find("#heats", HTMLDialogElement);
  heats.abort();
  const own = (heats = new AbortController());
  const report = (done: number, all: number) => {
    if (!dialog.open) dialog.showModal();
    Object.assign(find("#heats progress", HTMLProgressElement), { max: all, value: done });
    setText("heats-done", `${done} of ${all} heats run`);
  };
  dialog.oncancel = part("stop-heats").onclick = () => own.abort();
  try {
    await runContest(meet, { signal: own.signal, report });
  } finally {
    if (heats === own) dialog.close();
  }
}

function phaseNow(): string {
  if (player.time < 0) return player.playing ? "countdown" : "ready";
  if (player.time < player.cast.won) return "racing";
  return player.time < player.cast.decided ? "won" : "decided";
}

function showResults(): void {
  part("results").hidden = false;
  if (occasion.onResult) setText("remark", occasion.onResult());
  occasion.onResult = undefined;
}

function showFrame(now: number): void {
  const before = phase;
  phase = phaseNow();
  const settled = phase !== before || !player.playing;
  if (phase !== before) {
    part("hud").dataset["phase"] = phase;
    part("results").hidden = true;
    if (phase === "decided") showResults();
    setText("announcement", player.time < player.cast.won ? "" : part("winner").textContent);
  }
  if (phase === "countdown")
    setText("countdown", String(Math.ceil((-3 * player.time) / COUNTDOWN)));
  if (settled || now - clockedAt > CLOCK_PERIOD) {
    clockedAt = now;
    showClock();
  }
  if (settled || now - listedAt > LISTING_PERIOD) {
    listedAt = now;
    showStandings(Number(camera.value));
  }
}

function follow(): void {
  call("follow", Number(camera.value));
  redraw();
}

function offerCameras(first: number): void {
  const people = new Map<string, number>();
  for (const [marble, { name }] of player.cast.marbles.entries())
    if (!people.has(name)) people.set(name, marble);
  const collator = new Intl.Collator(undefined, { numeric: true });
  const sorted = [...people].sort(([a], [b]) => collator.compare(a, b));
  camera.replaceChildren(
    new Option("The leader", String(NO_MARBLE)),
    ...sorted.map(([name, marble]) => new Option(name, String(marble))),
  );
  camera.value = String(first);
  follow();
}

// Puts a decided meet on the stage, ready to start.
export function stage(meet: number, given: Occasion = {}): void {
  const [outcome, fragment] = [ask("outcome", meet), text("fragment", meet)];
  openStage(meet, given.skin ?? 0, true);
  [occasion, phase] = [given, ""];
  Object.assign(player, { audible: true, onFrame: showFrame });
  clearStandings();
  fillResults({ ...given, outcome, fragment, csv: text("results_csv", meet) });
  offerCameras(outcome.pick?.marbles[0] ?? NO_MARBLE);
  const winner = player.cast.marbles.find(({ name }) => name === outcome.places[0]?.name);
  if (winner)
    part("winner").replaceChildren(
      marbleIcon(winner, 44),
      nameOf(winner.name),
      make("span", {}, " wins!"),
    );
  part("results").hidden = true;
  part("back-to-race").hidden = false;
  // Reloading then shows the same race.
  if (!location.hash.startsWith(fragment))
    history.replaceState(
      null,
      "",
      new URL(fragment.length < LONGEST_KEPT_LINK ? fragment : "#", location.href),
    );
  seek(-COUNTDOWN);
}

export function watch(playing = true): void {
  showView("watch");
  if (settings.sound) wakeSound();
  play(playing);
}

// Until there is a race to show, unnamed marbles run behind the forms.
export function showDemo(): Promise<void> {
  return withMeet(async (meet) => {
    must("set_pick", meet, "win", 0, 0);
    must("set_seed", meet, randomSeed());
    await runContest(meet, { signal: heats.signal, report: () => undefined });
    if (player.audible) return; // a real race has the stage
    openStage(meet, 0, false);
    player.onFrame = () => player.time >= player.cast.end && showDemo();
    if (settings.calm) seek(DEMO_STILL);
    play(!settings.calm);
  });
}

export function startWatching(): void {
  startPlayer();
  startControls();
  startResults();
  on("follow", "change", follow);
  on("start", "click", () => {
    togglePlay();
    part("hud").focus();
  });
  on("finish", "click", () => {
    seek(player.cast.end);
    play(false);
    showResults();
  });
  on("close-results", "click", () => {
    part("results").hidden = true;
    part("finish").focus();
  });
  on("back-to-race", "click", () => watch(player.time < player.cast.end));
  for (const id of ["menu", "again"])
    on(id, "click", () => {
      play(false);
      showView("menu");
    });
  onSettings(() => {
    if (!player.audible) play(!settings.calm);
  });
}
