// What the browser keeps between visits, as JSON.

import { type Signal, signal } from "@preact/signals";
import { notice } from "./notice";

/** The number is the version of the values. */
const PREFIX = "chuhe.1.";

export function load<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Without a value, it removes the key. */
export function save(key: string, value?: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    notice.value =
      "浏览器未能保存，请另存为文件。The browser could not keep this; save it as a file.";
  }
}

export function keysUnder(start: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** A value that is kept, and that follows the changes made in other tabs. */
export function stored<T>(key: string, initial: T): Signal<T> {
  let kept = load<T>(key) ?? initial;
  const value = signal(kept);
  value.subscribe((next) => {
    if (next !== kept) save(key, next);
    kept = next;
  });
  addEventListener("storage", (event) => {
    if (event.key !== PREFIX + key) return;
    kept = load<T>(key) ?? initial;
    value.value = kept;
  });
  return value;
}
