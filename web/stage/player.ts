// The clock and the canvas. The clock only chooses which moment of a decided race is drawn.
import type { Cast } from "../core/calls";
import { ask, call } from "../core/kernel";
import { find, part } from "../support/dom";
import { onSettings, settings } from "../support/settings";
import { contextOf, paint, textWidth } from "./painter";
import { playHits } from "./sound";

const LONGEST_FRAME = 0.1; // s; after a hidden tab or a stall, the race goes on where it was
const LEAST_LABEL = 13; // CSS pixels an em
const MOST_PIXELS = 5e6;

const canvas = find("#canvas", HTMLCanvasElement);
const context = contextOf(canvas);

export const player = {
  cast: { won: 0, decided: 0, end: 0, marbles: [] } as Cast,
  time: 0, // s; below 0 in the countdown
  speed: 1,
  playing: false,
  audible: false,
  onFrame: undefined as ((now: number) => unknown) | undefined, // `now` is in ms
};

let names: string[] = [];
let soughtTime: number | undefined;
let lastFrame: number | undefined; // ms
let requested = false;

function advance(seconds: number): void {
  if (player.time < 0) {
    player.time = Math.min(player.time + seconds, 0);
    return;
  }
  player.time = call("play", seconds * player.speed);
  if (player.audible && settings.sound) playHits();
  player.playing = player.time < player.cast.end;
}

function frame(now: number): void {
  requested = false;
  if (soughtTime !== undefined) call("seek", soughtTime);
  else if (player.playing) advance(Math.min((now - (lastFrame ?? now)) / 1000, LONGEST_FRAME));
  soughtTime = undefined;
  lastFrame = player.playing ? now : undefined;
  paint(context, call("draw"), names);
  player.onFrame?.(now);
  if (player.playing) redraw();
}

export function redraw(): void {
  if (requested || names.length === 0) return;
  requested = true;
  requestAnimationFrame(frame);
}

export function seek(time: number): void {
  player.time = soughtTime = Math.min(time, player.cast.end);
  redraw();
}

export function play(playing: boolean): void {
  player.playing = playing;
  redraw();
}

// Puts the meet's final on the stage, paused at its start.
export function openStage(meet: number, skin: number, labelled: boolean): void {
  player.cast = ask("open_stage", meet, skin);
  names = player.cast.marbles.map((marble) => marble.name);
  for (const [marble, name] of labelled ? names.entries() : [])
    call("set_name_width", marble, textWidth(name));
  player.playing = false;
  seek(0);
}

// The style sheet places the minimap and the standings; the module is told where they are.
function measure(): void {
  const box = canvas.getBoundingClientRect();
  const scale = Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / (box.width * box.height)));
  const [width, height] = [
    Math.max(Math.round(box.width * scale), 1),
    Math.max(Math.round(box.height * scale), 1),
  ];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const standings = part("standings").getBoundingClientRect();
  const covered = standings.width > box.width / 2 ? standings.bottom - box.top : 0;
  const theme = Number(settings.theme === "starlight");
  call(
    "set_screen",
    width,
    height,
    covered * scale,
    LEAST_LABEL * scale,
    theme,
    settings.transparent,
    settings.calm,
  );
  const map = part("minimap").getBoundingClientRect();
  call(
    "set_minimap",
    (map.x - box.x) * scale,
    (map.y - box.y) * scale,
    map.width * scale,
    map.height * scale,
  );
  if (names.length > 0) paint(context, call("draw"), names); // resizing cleared the canvas
}

export function startPlayer(): void {
  const observer = new ResizeObserver(measure);
  for (const id of ["canvas", "standings", "minimap"]) observer.observe(part(id));
  onSettings(measure);
}
