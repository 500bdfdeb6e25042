// The requests that need no search, which are answered at once on the caller's thread.

import { compiledModule } from "./module.js";
import load, { ask as askModule } from "./wasm/chuhe.js";

let loading: Promise<unknown> | undefined;
let isLoaded = false;

/** Loads the engine's code. `Board` and `Game` work once it is done. `Engine.create` calls it too. */
export async function init(): Promise<void> {
  const module = await compiledModule();
  loading ??= load({ module_or_path: module });
  await loading;
  isLoaded = true;
}

/** The core's fields are in snake case. */
export function encode(request: object): string {
  const field = ([name, value]: [string, unknown]): [string, unknown] => [
    name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    // JSON would turn NaN and Infinity into null, which means no limit.
    typeof value === "number" ? String(value) : value,
  ];
  return JSON.stringify(Object.fromEntries(Object.entries(request).map(field)));
}

export function decode<T>(answer: string): T {
  const field = ([name, value]: [string, unknown]): [string, unknown] => [
    name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
    value,
  ];
  const isObject = (value: unknown): value is object => value?.constructor === Object;
  return JSON.parse(answer, (_, value) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).map(field)) : value,
  );
}

export function ask<T>(name: string, fields: object, file: Uint8Array = new Uint8Array()): T {
  if (!isLoaded) throw new Error("Chuhe is not loaded yet: await init() first");
  return decode(askModule(encode({ ...fields, ask: name }), file));
}
