// The package's files. Bundlers find them by this very form.

import { platform } from "./platform.js";

export const tablesUrl = (): URL => new URL("./tables.pack", import.meta.url);
export const puzzlesUrl = (): URL => new URL("./puzzles.tsv", import.meta.url);

let compiled: Promise<WebAssembly.Module> | undefined;

/** The file begins with where the net's banks lie, which `build.js` has made differences. */
function withNetInOrder(file: ArrayBuffer): Uint8Array<ArrayBuffer> {
  const header = new Uint32Array(file, 0, 3);
  const [first, bank, banks] = header;
  const wasm = new Uint8Array(file, header.byteLength);
  for (let at = bank; at < banks * bank; at++) wasm[first + at] += wasm[first + (at % bank)];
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
