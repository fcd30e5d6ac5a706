// Committing to a draw, and running it once its public value exists (docs/draw.md).
import type { Replies } from "../core/calls";
import { ask, must, text } from "../core/kernel";
import { withMeet } from "../core/meet";
import { decide, stage, watch } from "../stage/watch";
import { attempt, copy, on } from "../support/actions";
import { chosen, counted, find, input, part, setText, textArea } from "../support/dom";
import { download } from "../support/files";
import { fieldsOf, load, parseFields, save } from "../support/storage";
import { TextBox } from "../support/text_box";
import { enter } from "./entrants";

interface Draw {
  commitment: string;
  secret: string;
  value: string; // empty until it has been run
}

const KEY = "draws";
const chooser = find("#draw-choice", HTMLSelectElement);
let open: Draw | undefined;
// Missing for a draw of another version, whose files can still be saved.
let about: Replies["describe_draw"] | undefined;

export const now = () => Date.now() / 1000;

// By fingerprint, oldest first.
function storedDraws(): Map<string, Draw> {
  const draws = new Map<string, Draw>();
  for (const [fingerprint, draw] of Object.entries(parseFields(load(KEY)))) {
    const { commitment, secret, value } = fieldsOf(draw);
    if (typeof commitment === "string" && typeof secret === "string" && typeof value === "string")
      draws.set(fingerprint, { commitment, secret, value });
  }
  return draws;
}

function keep(fingerprint: string, draw: Draw | undefined): void {
  const draws = storedDraws();
  if (draw) draws.set(fingerprint, draw);
  else draws.delete(fingerprint);
  part("draw-unsaved").hidden = save(KEY, JSON.stringify(Object.fromEntries(draws)));
}

function describe(commitment: string, secret: string) {
  return withMeet((meet) => {
    must("read_draw", meet, commitment);
    must("check_secret", meet, secret);
    return ask("describe_draw", meet);
  });
}

function showWait(): void {
  if (!about) return;
  const left = Math.ceil(about.time - now());
  const when = new Date(about.time * 1000).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "long",
  });
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  const state = left <= 0 ? "It is out." : left < 3600 ? `${clock} to go.` : "";
  setText("draw-wait", `${about.source}, at ${when}. ${state}`);
}

// Shows the stored draw with this fingerprint, or else the form for a new one.
async function showDraw(fingerprint: string): Promise<void> {
  const draws = storedDraws();
  const options = Array.from(
    draws,
    ([key, { value }]) => new Option(`${key.slice(0, 12)}… (${value ? "run" : "waiting"})`, key),
  );
  chooser.replaceChildren(new Option("A new draw", ""), ...options.reverse());
  const draw = draws.get(fingerprint);
  chooser.value = draw ? fingerprint : "";
  part("draw-chooser").hidden = draws.size === 0;
  part("commit-form").hidden = part("resume-form").hidden = draw !== undefined;
  part("run-form").hidden = !draw;
  [open, about] = [draw, undefined];
  setText("fingerprint", fingerprint);
  for (const id of ["draw-summary", "draw-wait"]) setText(id, "");
  part("draw-address").hidden = true;
  if (!draw) return;
  about = await describe(draw.commitment, draw.secret);
  const { people, tickets, winners, address } = about;
  setText(
    "draw-summary",
    `${counted(people, "person", "people")} · ${counted(tickets, "ticket")} · ${counted(winners, "winner")}`,
  );
  Object.assign(part("draw-address"), { href: address, hidden: !address });
  textArea("value").value = draw.value;
  showWait();
}

async function commit(): Promise<void> {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  const secret = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const drand = chosen("beacon") === "drand";
  const time = drand
    ? now() + 60 * input("wait").valueAsNumber
    : new Date(input("time").value).getTime() / 1000;
  const [commitment, { fingerprint }] = await withMeet((meet) => {
    enter(meet);
    const source = drand ? null : input("source").value;
    return [text("commit", meet, source, time, now(), secret), ask("describe_draw", meet)] as const;
  });
  keep(fingerprint, { commitment, secret, value: "" });
  await showDraw(fingerprint);
  part("copy-fingerprint").focus();
}

async function resume(commitment: string, secret: string): Promise<void> {
  const { fingerprint } = await describe(commitment, secret);
  keep(fingerprint, storedDraws().get(fingerprint) ?? { commitment, secret, value: "" });
  await showDraw(fingerprint);
}

function run({ commitment, secret, value: earlier }: Draw): Promise<void> {
  return withMeet(async (meet) => {
    must("read_draw", meet, commitment);
    must("reveal", meet, secret, textArea("value").value, now());
    const { value, fingerprint } = ask("describe_draw", meet);
    const question =
      "This draw was run with another value, and a draw has only one. Was that one mistyped?";
    if (earlier && earlier !== value && !confirm(question)) return;
    await decide(meet);
    keep(fingerprint, { commitment, secret, value });
    await showDraw(fingerprint);
    stage(meet, {
      receipt: text("receipt", meet),
      remark: "Publish the receipt, and anyone can verify this draw.",
    });
    watch();
  });
}

export function startDraw(rules: Replies["rules"]): void {
  const [commitment, secret] = [
    new TextBox("commitment", rules.receiptBytes),
    new TextBox("secret", rules.receiptBytes),
  ];
  const offerSource = () => {
    for (const name of ["drand", "other"]) {
      const fields = find(`#beacon-${name}`, HTMLFieldSetElement);
      fields.hidden = fields.disabled = chosen("beacon") !== name;
    }
  };
  on("beacon", "change", offerSource);
  on("commit-form", "submit", commit);
  on("resume-form", "submit", () => resume(commitment.text, secret.text));
  on("run-form", "submit", () => open && run(open));
  on("draw-choice", "change", () => showDraw(chooser.value));
  on("copy-fingerprint", "click", () => copy(chooser.value, "Fingerprint"));
  on("save-commitment", "click", () => {
    if (open) download("commitment.txt", open.commitment);
  });
  on("save-secret", "click", () => {
    if (open) download("secret.txt", open.secret);
  });
  on("forget-draw", "click", () => {
    if (!confirm("Forget this draw? It cannot be run again without its secret.")) return;
    keep(chooser.value, undefined);
    return showDraw("");
  });
  offerSource();
  setInterval(showWait, 1000);
  const waiting = [...storedDraws()].reverse().find(([, { value }]) => !value);
  attempt(part("run-form"), () => showDraw(waiting?.[0] ?? ""));
}
