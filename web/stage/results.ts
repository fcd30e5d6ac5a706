// The card with the result, and the ways to share it.
import type { Outcome } from "../core/calls";
import { ask } from "../core/kernel";
import { copy, on, toast } from "../support/actions";
import { counted, input, make, nameOf, part, setText, span } from "../support/dom";
import { download } from "../support/files";
import { onSettings, settings } from "../support/settings";
import { marbleIcon } from "./painter";
import { player } from "./player";

export interface Result {
  outcome: Outcome;
  fragment: string;
  csv: string;
  receipt?: string;
  remark?: string; // under the heading
}

const MOST_LISTED = 500;
const LONGEST_CHAT_LINK = 2000;
const TOO_LONG =
  "These names make a link too long for a browser to open. Share the saved page instead; OBS opens it as a local file.";
// Taken before the script changes anything.
const blankPage = document.documentElement.cloneNode(true) as HTMLElement;

let result: Result | undefined;

// Undefined if no browser would open it.
function linkTo(shown: Result, more = ""): string | undefined {
  const link = settings.baseUrl + shown.fragment + more;
  return link.length > ask("rules").addressBytes ? undefined : link;
}

async function copyLink(link: string | undefined, what: string): Promise<void> {
  if (link) await copy(link, what);
  else toast(TOO_LONG);
}

function summary({ seed, mode, tickets, heats, hash }: Outcome): string {
  const field = counted(tickets, "marble") + (heats ? ` in ${heats} heats and a final` : "");
  return `${field} · seed ${seed} · mode ${mode} · hash ${hash}`;
}

function asText({ outcome }: Result): string {
  const lines = outcome.places.map(
    ({ name, title }, place) => `${place + 1}. ${name}${title && ` (${title})`}`,
  );
  return [`Marble Derby: ${summary(outcome)}`, ...lines].join("\n");
}

function asPage({ fragment }: Result): string {
  const page = blankPage.cloneNode(true) as HTMLElement;
  page.querySelector("meta[name=race]")?.remove();
  page
    .querySelector("meta[name=generator]")
    ?.after(make("meta", { name: "race", content: fragment }));
  return `<!doctype html>\n${page.outerHTML}`;
}

function showLink(): void {
  if (!result) return;
  const link = linkTo(result);
  input("link").value = link ?? "";
  part("link-row").hidden = part("copy-obs-link").hidden = !link;
  let warning = "";
  if (!link) warning = TOO_LONG;
  else if (link.startsWith("file:"))
    warning =
      "This link works only on this computer. Send the saved page, or give the page's web address in Settings.";
  else if (link.length > LONGEST_CHAT_LINK)
    warning =
      "This link holds every name, and is too long for some chats. The saved page works anywhere.";
  setText("link-warning", warning);
}

export function fillResults(given: Result): void {
  result = given;
  const { outcome } = result;
  const looks = new Map(player.cast.marbles.map((marble) => [marble.name, marble]));
  const rows = outcome.places.slice(0, MOST_LISTED).map(({ name, title, time }, place) => {
    const look = title || place < 20 ? looks.get(name) : undefined;
    return make(
      "li",
      { className: title },
      span("place", String(place + 1)),
      look ? marbleIcon(look, 22) : span("marble", ""),
      nameOf(name),
      span("title", outcome.pick ? "" : title),
      span("time", place < outcome.finalists ? `${time.toFixed(3)} s` : "in a heat"),
    );
  });
  part("places").replaceChildren(...rows);
  const unlisted = outcome.places.length - rows.length;
  setText("unlisted", unlisted ? `${counted(unlisted, "more name")} in the CSV` : "");
  setText("remark", result.remark ?? "");
  setText("summary", summary(outcome));
  part("save-receipt").hidden = !result.receipt;
  showLink();
}

export function startResults(): void {
  const share = (id: string, action: (shown: Result) => unknown) =>
    on(id, "click", () => result && action(result));
  for (const id of ["copy-link", "copy-race-link"])
    share(id, (shown) => copyLink(linkTo(shown), "Replay link"));
  share("copy-obs-link", (shown) =>
    copyLink(linkTo(shown, `&theme=${settings.theme}&transparent`), "Link for OBS"),
  );
  share("copy-results", (shown) => copy(asText(shown), "Results"));
  share("save-csv", (shown) => download("results.csv", shown.csv));
  share("save-page", (shown) => download("race.html", asPage(shown)));
  share("save-receipt", (shown) => download("receipt.txt", shown.receipt ?? ""));
  onSettings(showLink);
}
