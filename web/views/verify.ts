import type { Replies } from "../core/calls";
import { ask, must, text } from "../core/kernel";
import { withMeet } from "../core/meet";
import { decide, stage, watch } from "../stage/watch";
import { on, reasonOf } from "../support/actions";
import { listLines, make, nameOf, part, span } from "../support/dom";
import { TextBox } from "../support/text_box";
import { now } from "./draw";

const MOST_LISTED = 100;

async function verify(meet: number, receipt: string, published: string | null): Promise<void> {
  must("read_draw", meet, receipt);
  must("recheck", meet, published, now());
  await decide(meet);
  const { checked, unchecked } = ask("verify", meet, published !== null);
  const titled = ask("outcome", meet).places.filter(({ title }) => title);
  const rows = titled
    .slice(0, MOST_LISTED)
    .map(({ name, title }, place) =>
      make(
        "li",
        { className: title },
        span("place", String(place + 1)),
        nameOf(name),
        span("title", title),
      ),
    );
  part("verified-places").replaceChildren(...rows);
  listLines("checked", checked);
  listLines("unchecked", unchecked);
  stage(meet, {
    receipt: text("receipt", meet),
    remark: "This is the race of a receipt that verifies.",
  });
  part("verdict").hidden = false;
  part("verdict").focus();
}

export function startVerify(rules: Replies["rules"]): void {
  const withdraw = () => (part("verdict").hidden = true);
  const receipt = new TextBox("receipt", rules.receiptBytes, withdraw);
  const published = new TextBox("published", rules.receiptBytes, withdraw);
  on("verify-form", "submit", async () => {
    withdraw();
    try {
      await withMeet((meet) => verify(meet, receipt.text, published.text.trim() || null));
    } catch (failure) {
      throw new Error(`the receipt does not verify: ${reasonOf(failure)}`);
    }
  });
  on("watch-verified", "click", watch);
  // Another race may have taken the stage since.
  part("verify").addEventListener("show", withdraw);
}
