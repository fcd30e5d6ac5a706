// Usage: node same_bits.mjs NATIVE_PROGRAM WASM_MODULE, both built from transcript.c.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const [program, module] = process.argv.slice(2);
const native = execFileSync(program, { encoding: "utf8" });

const { instance } = await WebAssembly.instantiate(readFileSync(module));
const start = instance.exports.transcript();
const memory = new Uint8Array(instance.exports.memory.buffer);
const wasm = new TextDecoder().decode(memory.subarray(start, memory.indexOf(0, start)));

assert.equal(native.match(/^race \d+: /gm).length, 1000);
assert.match(native, /9999-12-31 23:59:59 UTC$/);
assert.deepEqual(wasm.split("\n"), native.split("\n"));
