// This thread's instance of the WebAssembly module, and the passing of strings to and from it.
import hmac from "hash.js/lib/hash/hmac";
import sha256 from "hash.js/lib/hash/sha/256";

import type { Calls, Replies } from "./calls";

export interface Program {
  wasm: Uint8Array<ArrayBuffer>;
  modules: [file: string, text: string][];
  bake: string | null;
}

type Exports = Record<keyof Calls, (...values: number[]) => number> & {
  memory: WebAssembly.Memory;
};

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
let wasm: Exports;
export let program: Program;

// Any call may move the memory, so a view of it must not be kept.
export function memory(): ArrayBuffer {
  return wasm.memory.buffer;
}

function bytesOf(string: number): Uint8Array {
  const all = new Uint8Array(memory());
  return all.subarray(string, all.indexOf(0, string));
}

function store(bytes: Uint8Array, pointer: number): number {
  const string = new Uint8Array(memory(), pointer, bytes.length + 1);
  string.set(bytes);
  string[bytes.length] = 0;
  return pointer;
}

function newString(string: string): number {
  if (string.includes("\0")) throw new Error("that is not text");
  const bytes = encoder.encode(string);
  return store(bytes, must("allocate", bytes.length + 1));
}

export function call<Name extends keyof Calls>(name: Name, ...values: Calls[Name]): number {
  const strings: number[] = [];
  const pass = (value: unknown): number => {
    if (typeof value !== "string") return Number(value);
    const pointer = newString(value);
    strings.push(pointer);
    return pointer;
  };
  try {
    return wasm[name](...values.map(pass));
  } finally {
    for (const string of strings) wasm.release(string);
  }
}

// Throws the module's message if the call fails.
export function must<Name extends keyof Calls>(name: Name, ...values: Calls[Name]): number {
  const result = call(name, ...values);
  if (!result) throw new Error(decoder.decode(bytesOf(call("message"))));
  return result;
}

export function text<Name extends keyof Calls>(name: Name, ...values: Calls[Name]): string {
  const pointer = must(name, ...values);
  const string = decoder.decode(bytesOf(pointer));
  call("release", pointer);
  return string;
}

export function ask<Name extends keyof Replies>(name: Name, ...values: Calls[Name]): Replies[Name] {
  return JSON.parse(text(name, ...values)) as Replies[Name];
}

export function job(): Uint8Array {
  return new Uint8Array(memory(), call("job"), call("job_size"));
}

// The browser's own hashing is asynchronous, and absent from a page that is served without TLS.
const env = {
  sha256(message: number, digest: number) {
    store(encoder.encode(sha256().update(bytesOf(message)).digest("hex")), digest);
  },
  hmac_sha256(key: number, message: number, digest: number) {
    store(
      encoder.encode(hmac(sha256, bytesOf(key)).update(bytesOf(message)).digest("hex")),
      digest,
    );
  },
};

export async function startKernel(given: Program): Promise<void> {
  program = given;
  wasm = (await WebAssembly.instantiate(program.wasm, { env })).instance.exports as Exports;
  for (const module of program.modules) must("add_module", ...module);
  must("start", program.bake);
}
