// The package's files. Bundlers find them by this very form.

import { platform } from "./platform.js";

export const tablesUrl = (): URL => new URL("./tables.pack", import.meta.url);
export const puzzlesUrl = (): URL => new URL("./puzzles.tsv", import.meta.url);

let compiled: Promise<WebAssembly.Module> | undefined;

/** The file begins with the net's place, where `build.js` has put the even bytes before the odd. */
function withNetInOrder(file: ArrayBuffer): Uint8Array<ArrayBuffer> {
  const [[start, length], wasm] = [new Uint32Array(file, 0, 2), new Uint8Array(file, 8)];
  const [planes, half] = [wasm.slice(start, start + length), Math.ceil(length / 2)];
  for (let at = 0; at < length; at++) wasm[start + at] = planes[(at >> 1) + (at & 1) * half];
  return wasm;
}

/** Compiles it once for all threads. After a failure, the next call tries again. */
export function compiledModule(): Promise<WebAssembly.Module> {
  compiled ??= platform
    .read(new URL("./chuhe.wasm.zlib", import.meta.url))
    .then((bytes) => new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")))
    .then((stream) => new Response(stream).arrayBuffer())
    .then((bytes) => WebAssembly.compile(withNetInOrder(bytes)))
    .catch((error) => {
      compiled = undefined;
      throw error;
    });
  return compiled;
}
