// Which screen is shown. The address has its name, so the browser's Back button works.

import { signal } from "@preact/signals";

const SCREENS = ["play", "analyse", "open", "puzzles"] as const;
export type Screen = (typeof SCREENS)[number];

const ofAddress = (): Screen => SCREENS.find((it) => location.hash === `#${it}`) ?? "play";
export const screen = signal(ofAddress());

export function goTo(next: Screen): void {
  location.hash = next;
  screen.value = next;
}

addEventListener("hashchange", () => {
  screen.value = ofAddress();
});
