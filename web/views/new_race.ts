// A race for a list of names, or for six marbles and a pick.
import type { Replies } from "../core/calls";
import { ask, must } from "../core/kernel";
import { randomSeed, withMeet } from "../core/meet";
import { marbleIcon } from "../stage/painter";
import { decide, stage, watch } from "../stage/watch";
import { on } from "../support/actions";
import { chosen, input, make, part, span } from "../support/dom";
import { enter } from "./entrants";
import { recordPick, wornSkin } from "./stats";

function raceNames(): Promise<void> {
  return withMeet(async (meet) => {
    enter(meet);
    must("set_seed", meet, input("seed").value.trim() || randomSeed());
    await decide(meet);
    stage(meet);
    watch();
  });
}

function racePick(): Promise<void> {
  return withMeet(async (meet) => {
    must("set_pick", meet, chosen("mode"), Number(chosen("first")), Number(chosen("second")));
    must("set_seed", meet, randomSeed());
    await decide(meet);
    const { mode, pick } = ask("outcome", meet);
    stage(meet, { skin: wornSkin(), onResult: pick && (() => recordPick(mode, pick)) });
    watch();
  });
}

function offerMarbles(group: string, names: string[], preset: number, skin: number): void {
  const current = document.querySelector<HTMLInputElement>(`input[name=${group}]:checked`)?.value;
  const choices = names.map((name, color) => {
    const value = String(color);
    const checked = value === (current ?? String(preset));
    const radio = make("input", { type: "radio", name: group, value, checked });
    return make(
      "label",
      { className: "choice" },
      radio,
      marbleIcon({ color, skin }, 48),
      span("", name),
    );
  });
  part(`${group}-choices`).replaceChildren(...choices);
}

export function startNewRace({ marbles, modes }: Replies["rules"]): void {
  const refresh = () => {
    part("names-form").hidden = chosen("kind") !== "names";
    part("pick-form").hidden = chosen("kind") !== "pick";
    part("second").hidden = modes.find(({ name }) => name === chosen("mode"))?.picks !== 2;
  };
  const dress = () => {
    offerMarbles("first", marbles, 0, wornSkin());
    offerMarbles("second", marbles, 1, 0);
  };
  for (const { name, odds } of modes) part(`odds-${name}`).textContent = `1 in ${odds}`;
  part("race").addEventListener("change", refresh);
  part("race").addEventListener("show", dress);
  on("names-form", "submit", raceNames);
  on("pick-form", "submit", racePick);
  dress();
  refresh();
}
