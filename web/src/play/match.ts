// The game under way, which the browser keeps.

import { computed } from "@preact/signals";
import { Board, Game, type Level, type Move, type RuleSet, type Side } from "chuhe";
import { keep } from "../open/kept";
import { sideName, t, wording } from "../settings";
import { stored } from "../storage";

export type Opponent = Exclude<Level, number> | "full" | "friend";

export interface Match {
  fen?: string;
  moves: Move[];
  side: Side;
  opponent: Opponent;
  rules: RuleSet;
  resigned?: Side;
}

export const opponents = (): Record<Opponent, string> => ({
  beginner: t("Chuhe, beginner", "楚河·新手"),
  novice: t("Chuhe, novice", "楚河·入门"),
  amateur: t("Chuhe, amateur", "楚河·业余"),
  club: t("Chuhe, club player", "楚河·俱乐部"),
  expert: t("Chuhe, expert", "楚河·高手"),
  master: t("Chuhe, master", "楚河·大师"),
  full: t("Chuhe, full strength", "楚河·全力"),
  friend: t("A friend", "朋友"),
});

export const match = stored<Match>("match", {
  moves: [],
  side: "red",
  opponent: "amateur",
  rules: "asian",
});

export const board = computed(() => {
  const { fen, moves, rules } = match.value;
  return new Board(fen, { ...wording.value, rules }).play(...moves);
});

export const isOver = computed(() => Boolean(match.value.resigned ?? board.value.outcome()));

export const isEngine = (side: Side): boolean =>
  match.value.opponent !== "friend" && side !== match.value.side;

/** Whether no person has moved yet. */
export const isFresh = computed(() => {
  const { moves, opponent, resigned } = match.value;
  const isOnlyEngine = moves.length === 1 && opponent !== "friend" && !isEngine(board.value.turn);
  return !resigned && (moves.length === 0 || isOnlyEngine);
});

export const nameOf = (side: Side): string =>
  isEngine(side) ? opponents()[match.value.opponent] : sideName(side);

export function change(changes: Partial<Match>): void {
  match.value = { ...match.value, ...changes };
}

export function asGame(): Game {
  const [game, { resigned, rules }] = [Game.fromBoard(board.value), match.value];
  game.tags.set("Red", nameOf("red")).set("Black", nameOf("black")).set("RuleSet", rules);
  if (resigned) game.result = resigned === "red" ? "0-1" : "1-0";
  return game;
}

/** The game that this replaces goes among the kept ones. */
export function begin(changes: Partial<Match>): void {
  if (match.value.moves.length > 1) keep(asGame());
  change({ fen: undefined, moves: [], resigned: undefined, ...changes });
}
