// Paints the display lists of src/derby/art/display.h.
import type { Look } from "../core/calls";
import { call, memory, must } from "../core/kernel";
import { make } from "../support/dom";

const [FILL, BOX, SPRITE] = [0, 1, 2];
const DRAW_BYTES = 40;
const POINT_BYTES = 8;
const MOST_SPRITES = 4000;
const FONT = 'system-ui, "Segoe UI", "Noto Sans", sans-serif';
const MEASURING_EM = 64;

type Context = CanvasRenderingContext2D;

export function contextOf(canvas: HTMLCanvasElement): Context {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw the race");
  return context;
}

const ruler = contextOf(make("canvas", {}));
ruler.font = `bold ${MEASURING_EM}px ${FONT}`;

// In ems.
export function textWidth(text: string): number {
  return ruler.measureText(text).width / MEASURING_EM;
}

const fitted = new Map<string, string>();

function fit(text: string, ems: number): string {
  const key = `${ems.toFixed(2)} ${text}`;
  let shown = fitted.get(key);
  if (shown === undefined) {
    const letters = Array.from(new Intl.Segmenter().segment(text), (each) => each.segment);
    for (shown = text; textWidth(shown) > ems && letters.pop();) shown = `${letters.join("")}…`;
    fitted.set(key, shown);
  }
  return shown;
}

const sprites = new Map<number, HTMLCanvasElement>();

function spriteImage(sprite: number): HTMLCanvasElement {
  let image = sprites.get(sprite);
  if (image) return image;
  if (sprites.size === MOST_SPRITES) sprites.clear();
  const size = call("sprite_size", sprite);
  const pixels = must("shade_sprite", sprite);
  image = make("canvas", { width: size, height: size });
  const bytes = new Uint8ClampedArray(memory(), pixels, 4 * size * size);
  contextOf(image).putImageData(new ImageData(bytes, size), 0, 0);
  call("release", pixels);
  sprites.set(sprite, image);
  return image;
}

const css = (rgba: number) => `#${rgba.toString(16).padStart(8, "0")}`;

function tracePolygons(context: Context, words: DataView, first: number, count: number): void {
  context.beginPath();
  let open = false;
  for (let at = first; at < first + count * POINT_BYTES; at += POINT_BYTES) {
    const x = words.getFloat32(at, true);
    const y = words.getFloat32(at + 4, true);
    if (open)
      context.lineTo(x, y); // which ignores the NaN that ends a polygon
    else context.moveTo(x, y);
    open = !Number.isNaN(x);
  }
}

export function paint(context: Context, display: number, texts: readonly string[]): void {
  let words = new DataView(memory());
  const draws = words.getUint32(display, true);
  const end = draws + words.getInt32(display + 4, true) * DRAW_BYTES;
  const points = words.getUint32(display + 12, true);
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  for (let at = draws; at < end; at += DRAW_BYTES) {
    const kind = words.getInt32(at, true);
    const color = words.getUint32(at + 4, true);
    const first = words.getInt32(at + 12, true);
    const x = words.getFloat32(at + 20, true);
    const y = words.getFloat32(at + 24, true);
    const width = words.getFloat32(at + 28, true);
    const height = words.getFloat32(at + 32, true);
    const amount = words.getFloat32(at + 36, true);
    if (kind === SPRITE) {
      const known = sprites.has(first);
      const [cos, sin] = [Math.cos(amount), Math.sin(amount)];
      context.globalAlpha = (color & 255) / 255;
      context.setTransform(cos, sin, -sin, cos, x, y);
      context.drawImage(spriteImage(first), -width / 2, -height / 2, width, height);
      context.resetTransform();
      context.globalAlpha = 1;
      if (!known) words = new DataView(memory());
      continue;
    }
    context.fillStyle = css(color);
    if (kind === FILL) {
      const fade = words.getUint32(at + 8, true);
      if (fade !== color) {
        const shades = context.createLinearGradient(0, y, 0, y + height);
        shades.addColorStop(0, css(color));
        shades.addColorStop(1, css(fade));
        context.fillStyle = shades;
      }
      tracePolygons(context, words, points + first * POINT_BYTES, words.getInt32(at + 16, true));
      context.fill();
    } else if (kind === BOX) {
      context.beginPath();
      context.roundRect(x, y, width, height, amount);
      context.fill();
    } else {
      context.font = `bold ${height}px ${FONT}`;
      // Every script shares one baseline, set so that capitals are centred.
      context.fillText(fit(texts[first] ?? "", width / height), x, y + 0.36 * height);
    }
  }
}

// `size` is in CSS pixels.
export function marbleIcon(look: Look, size: number): HTMLCanvasElement {
  const side = 2 * size;
  const icon = make("canvas", { className: "marble", width: side, height: side });
  icon.style.width = `${size}px`;
  paint(contextOf(icon), call("draw_marble", look.color, look.skin, side), []);
  return icon;
}
