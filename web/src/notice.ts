// The message at the foot of the page.

import { signal } from "@preact/signals";

export const notice = signal("");

export function report(error: unknown): void {
  notice.value = error instanceof Error ? error.message : String(error);
}

/** Runs `action`, and shows its error if it has one. */
export async function reporting(action: () => unknown): Promise<void> {
  notice.value = "";
  try {
    await action();
  } catch (error) {
    report(error);
  }
}
