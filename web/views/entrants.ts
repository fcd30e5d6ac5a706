// The list of names, and what was understood of it.
import type { Replies } from "../core/calls";
import { call } from "../core/kernel";
import { readNames, withMeet } from "../core/meet";
import { reasonOf } from "../support/actions";
import { counted, input, listLines, setText } from "../support/dom";
import { TextBox } from "../support/text_box";

const TYPING_PAUSE = 200; // ms

let names: TextBox;

export function enter(meet: number): void {
  readNames(meet, names.text);
  call("set_winners", meet, input("winners").valueAsNumber);
}

async function preview(raceMarbles: number): Promise<void> {
  let [summary, lines] = ["", ""];
  try {
    if (names.text.trim()) {
      const { people, tickets, notes } = await withMeet((meet) => readNames(meet, names.text));
      summary = counted(people, "person", "people");
      if (tickets > people) summary += ` · ${counted(tickets, "ticket")}`;
      if (tickets > raceMarbles) summary += " · in heats";
      lines = notes;
    }
  } catch (failure) {
    lines = reasonOf(failure);
  }
  setText("names-summary", summary);
  listLines("names-notes", lines);
}

export function startEntrants(rules: Replies["rules"]): void {
  let timer: number | undefined;
  names = new TextBox("names", rules.namesBytes, () => {
    clearTimeout(timer);
    timer = setTimeout(() => void preview(rules.raceMarbles), TYPING_PAUSE);
  });
}
