// The games that were played or changed here. Each has a key of its own, so that tabs do not clash.

import { signal } from "@preact/signals";
import type { Game, GameData } from "chuhe";
import { keysUnder, load, save } from "../storage";

export interface Kept {
  key: string;
  time: number;
  game: GameData;
}

const version = signal(0);

export const newKey = (): string => `game.${Date.now()}.${Math.random().toString(36).slice(2)}`;

export function keep(game: Game, key = newKey()): void {
  save(key, { time: Date.now(), game });
  version.value = version.peek() + 1;
}

export function forget(key: string): void {
  save(key);
  version.value += 1;
}

/** The latest first. */
export function keptGames(): Kept[] {
  void version.value;
  const all = keysUnder("game.").map((key) => ({ ...load<Kept>(key), key }) as Kept);
  return all.filter((it) => it.game).sort((one, other) => other.time - one.time);
}
