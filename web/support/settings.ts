// The viewer's choices. Each lives in its control, and is stored when the viewer changes it.
import { on } from "./actions";
import { find, input, part, presets } from "./dom";
import { load, save } from "./storage";

const starlight = input("starlight");
const transparent = input("transparent");
const calm = input("calm");
const sound = input("sound");
const baseUrl = input("base-url");

export const settings = {
  get theme() {
    return starlight.checked ? "starlight" : "day";
  },
  get transparent() {
    return transparent.checked;
  },
  get calm() {
    return calm.checked;
  },
  get sound() {
    return sound.checked;
  },
  // Without its fragment.
  get baseUrl() {
    const typed = baseUrl.validity.valid ? baseUrl.value : "";
    return (typed || baseUrl.placeholder).replace(/#.*/s, "");
  },
};

export function onSettings(apply: () => void): void {
  document.addEventListener("settings", apply);
}

function announce(): void {
  document.documentElement.dataset["theme"] = settings.theme;
  document.documentElement.classList.toggle("transparent", settings.transparent);
  document.documentElement.classList.toggle("calm", settings.calm);
  document.dispatchEvent(new Event("settings"));
}

// A link's settings hold for this visit only.
export function takeLinkSettings(fields: URLSearchParams): void {
  if (fields.has("theme")) starlight.checked = fields.get("theme") === "starlight";
  if (fields.has("transparent")) transparent.checked = true;
  announce();
}

export function startSettings(): void {
  starlight.checked = matchMedia("(prefers-color-scheme: dark)").matches;
  calm.checked = matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const box of [starlight, transparent, calm, sound]) {
    box.checked = (load(box.id) ?? String(box.checked)) === "true";
    on(box.id, "change", () => {
      save(box.id, String(box.checked));
      announce();
    });
  }
  for (const theme of presets("theme")) starlight.checked = theme === "starlight";
  baseUrl.placeholder = presets("base-url")[0] ?? location.href.replace(/#.*/s, "");
  baseUrl.value = load(baseUrl.id) ?? "";
  on(baseUrl.id, "input", () => {
    save(baseUrl.id, baseUrl.value);
    announce();
  });
  for (const id of ["open-settings", "open-race-settings"])
    part(id).onclick = () => find("#settings", HTMLDialogElement).showModal();
}
