import wasm from "page.wasm";

import { ask, startKernel } from "./core/kernel";
import { showDemo, startWatching } from "./stage/watch";
import { reasonOf } from "./support/actions";
import { part, presets, setText } from "./support/dom";
import { startSettings } from "./support/settings";
import { startDraw } from "./views/draw";
import { startEntrants } from "./views/entrants";
import { startNewRace } from "./views/new_race";
import { openAddress, startReplay } from "./views/replay";
import { startStats } from "./views/stats";
import { startTabs } from "./views/tabs";
import { startVerify } from "./views/verify";

async function start(): Promise<void> {
  const files = presets("module-file");
  await startKernel({
    wasm,
    modules: presets("module").map((text, i) => [files[i] ?? "", text]),
    bake: presets("bake")[0] ?? null,
  });
  const rules = ask("rules");
  startSettings();
  startTabs();
  startWatching();
  startStats(rules);
  startEntrants(rules);
  startNewRace(rules);
  startDraw(rules);
  startVerify(rules);
  startReplay();
  if (await openAddress()) return;
  part("panel").hidden = false;
  await showDemo();
}

start().catch((failure: unknown) => {
  setText("failure", `This browser cannot run the race: ${reasonOf(failure)}`);
});
