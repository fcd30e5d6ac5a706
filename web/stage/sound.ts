// Voices the kernel's own hits: a click, and the ringing of the part that was hit.
import { call, memory } from "../core/kernel";

const HIT_BYTES = 12;
const SECONDS = 0.25;

type Mode = [hertz: number, decaySeconds: number, level: number];

// By mb_material: a marble, the glass rails, brass plates and walnut slabs.
const MODES = new Map<number, Mode[]>([
  [
    0,
    [
      [3900, 0.0025, 0.5],
      [5600, 0.003, 0.3],
      [8100, 0.002, 0.2],
    ],
  ],
  [
    1,
    [
      [2100, 0.02, 0.3],
      [3450, 0.014, 0.25],
      [5900, 0.008, 0.15],
    ],
  ],
  [
    2,
    [
      [1480, 0.045, 0.22],
      [2650, 0.03, 0.2],
      [4370, 0.016, 0.15],
    ],
  ],
  [
    5,
    [
      [430, 0.014, 0.45],
      [910, 0.008, 0.35],
      [2300, 0.003, 0.25],
    ],
  ],
]);

function voice(context: AudioContext, modes: Mode[]): AudioBuffer {
  const rate = context.sampleRate;
  const buffer = context.createBuffer(1, SECONDS * rate, rate);
  const sample = (time: number) =>
    modes.reduce(
      (sum, [hertz, decay, level]) =>
        sum + level * Math.exp(-time / decay) * Math.sin(2 * Math.PI * hertz * time),
      0,
    );
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, (_, i) => sample(i / rate)),
    0,
  );
  return buffer;
}

let speaker:
  { context: AudioContext; mix: AudioNode; voices: Map<number, AudioBuffer> } | undefined;

// A browser lets sound start only after a click or a key, so call this then too.
export function wakeSound(): void {
  if (!speaker) {
    const context = new AudioContext();
    const mix = new DynamicsCompressorNode(context, { threshold: -12, knee: 0, attack: 0.001 });
    mix.connect(context.destination);
    const voices = new Map(
      [...MODES].map(([material, modes]) => [material, voice(context, modes)]),
    );
    speaker = { context, mix, voices };
  }
  void speaker.context.resume();
}

export function playHits(): void {
  if (speaker?.context.state !== "running") return;
  const { context, mix, voices } = speaker;
  const words = new DataView(memory());
  for (let at = call("hits"), level; (level = words.getFloat32(at, true)) > 0; at += HIT_BYTES) {
    const buffer = voices.get(words.getFloat32(at + 8, true)) ?? null;
    const across = words.getFloat32(at + 4, true);
    // A harder hit is a shorter one, and so a little higher.
    const source = new AudioBufferSourceNode(context, {
      buffer,
      playbackRate: 0.9 + 0.2 * level + 0.06 * across,
    });
    source
      .connect(new GainNode(context, { gain: 0.5 * level }))
      .connect(new StereoPannerNode(context, { pan: 0.7 * across }))
      .connect(mix);
    source.start();
  }
}
