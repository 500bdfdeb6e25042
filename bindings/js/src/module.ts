// The package's files. Bundlers find them by this very form.

import { platform } from "./platform.js";

export const tablesUrl = (): URL => new URL("./tables.pack", import.meta.url);
export const puzzlesUrl = (): URL => new URL("./puzzles.tsv", import.meta.url);

let compiled: Promise<WebAssembly.Module> | undefined;

/** The file begins with where the net and its banks lie, which `build.js` has rearranged. */
function withNetInOrder(file: ArrayBuffer): Uint8Array<ArrayBuffer> {
  const header = new Uint32Array(file, 0, 5);
  const [start, length, first, end, bank] = header;
  const [wasm, words] = [new Uint8Array(file, header.byteLength), new Uint16Array(length)];
  for (let at = 0; at < length; at++)
    words[at] = wasm[start + at] | (wasm[start + length + at] << 8);
  for (let at = first; at < end; at++) words[at] += words[at - bank] - 128;
  wasm.set(new Uint8Array(words.buffer), start);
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
