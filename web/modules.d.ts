// What the bundler supplies: two files from the build, and the parts of two libraries that we use.

declare module "page.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "worker.txt" {
  const script: string;
  export default script;
}

declare module "d3-dsv" {
  export function dsvFormat(separator: string): {
    parseRows(text: string, take: (cells: string[]) => void): unknown;
  };
}

interface Hash {
  update(bytes: Uint8Array): Hash;
  digest(encoding: "hex"): string;
}

declare module "hash.js/lib/hash/sha/256" {
  export default function sha256(): Hash;
}

declare module "hash.js/lib/hash/hmac" {
  export default function hmac(hash: () => Hash, key: Uint8Array): Hash;
}
