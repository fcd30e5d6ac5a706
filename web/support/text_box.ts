import { on } from "./actions";
import { textArea } from "./dom";
import { onFile, readText } from "./files";

// A browser takes seconds to lay out much more in a text area.
const MOST_SHOWN = 50_000;

// A text area that can also be filled from a file.
export class TextBox {
  private readonly area: HTMLTextAreaElement;
  private readonly hint: string;
  private unshown = "";

  constructor(
    id: string,
    mostBytes: number,
    private readonly changed?: () => unknown,
  ) {
    this.area = textArea(id);
    this.hint = this.area.placeholder;
    on(id, "input", () => {
      this.unshown = "";
      this.area.placeholder = this.hint;
      return changed?.();
    });
    onFile(id, async (file) => this.fill(await readText(file, mostBytes), file.name));
    this.area.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      const all = this.area.selectionEnd - this.area.selectionStart === this.area.value.length;
      if (pasted.length <= MOST_SHOWN || !all) return;
      event.preventDefault();
      this.fill(pasted, "What you pasted");
    });
  }

  get text(): string {
    return this.unshown || this.area.value;
  }

  private fill(text: string, origin: string): unknown {
    this.unshown = text.length > MOST_SHOWN ? text : "";
    this.area.value = this.unshown ? "" : text;
    this.area.placeholder = this.unshown
      ? `${origin} is loaded, but too long to show. Typing here replaces it.`
      : this.hint;
    return this.changed?.();
  }
}
