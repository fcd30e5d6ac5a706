// The bar under the race, and its keys.
import { on } from "../support/actions";
import { find, input, part, setText } from "../support/dom";
import { settings } from "../support/settings";
import { play, player, seek } from "./player";
import { wakeSound } from "./sound";

export const COUNTDOWN = 2.1; // s
const KEY_STEP = 2; // s
const IDLE_AFTER = 2500; // ms

const scrubber = input("scrubber");
const speed = find("#speed", HTMLSelectElement);

export function showClock(): void {
  const time = Math.max(player.time, 0);
  scrubber.max = String(player.cast.end);
  scrubber.value = String(time);
  scrubber.ariaValueText = `${time.toFixed(0)} seconds`;
  setText("clock", `${time.toFixed(1)} s`);
  part("play").ariaLabel = player.playing ? "Pause" : "Play";
}

export function togglePlay(): void {
  if (!player.playing && player.time >= player.cast.end) seek(-COUNTDOWN);
  play(!player.playing);
}

function changeSpeed(steps: number): void {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + steps, 0), speed.length - 1);
  player.speed = Number(speed.value);
}

function skip(seconds: number): void {
  seek(Math.max(player.time + seconds, 0));
}

const press = (id: string) => () => part(id).click();

const KEYS: Record<string, (() => void) | undefined> = {
  " ": togglePlay,
  k: togglePlay,
  arrowleft: () => skip(-KEY_STEP),
  arrowright: () => skip(KEY_STEP),
  home: () => skip(-Infinity),
  end: press("finish"),
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  m: press("sound"),
  t: press("starlight"),
};

function takeKey(event: KeyboardEvent): void {
  const action = KEYS[event.key.toLowerCase()];
  const owners = `dialog, select, input[type=text]${event.key === " " ? ", button, label, summary" : ""}`;
  const taken = event.target instanceof Element && event.target.closest(owners);
  if (!action || taken || event.ctrlKey || event.metaKey || event.altKey || part("hud").hidden)
    return;
  event.preventDefault();
  action();
}

export function startControls(): void {
  on("play", "click", togglePlay);
  on("scrubber", "input", () => seek(scrubber.valueAsNumber));
  on("speed", "change", () => changeSpeed(0));
  addEventListener("keydown", takeKey);
  let idle: number | undefined;
  for (const type of ["pointermove", "click", "keydown"])
    addEventListener(type, () => {
      if (type !== "pointermove" && settings.sound && player.audible) wakeSound();
      document.body.classList.add("active");
      clearTimeout(idle);
      idle = setTimeout(() => document.body.classList.remove("active"), IDLE_AFTER);
    });
}
