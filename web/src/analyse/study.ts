// The game on the analysis board. It survives a reload, and once changed it is among the kept games.

import { batch, computed, signal } from "@preact/signals";
import { Board, Game, type GameData, type GameNode, type Move, type RuleSet } from "chuhe";
import { keep, newKey } from "../open/kept";
import { goTo } from "../screen";
import { ruleSets, wording } from "../settings";
import { load, save, stored } from "../storage";

const last = load<{ key: string; game: GameData }>("study");
let key = last?.key ?? newKey();

export const game = signal(last ? Game.fromJSON(last.game) : new Game());
/** Counts the changes to the game, which are made in place. */
export const version = signal(0);
export const rules = stored<RuleSet>("rules", "asian");
export const node = signal(
  (load<number[]>("path") ?? []).reduce((at, index) => at.children[index] ?? at, game.value.root),
);
export const board = computed(() => node.value.board({ ...wording.value, rules: rules.value }));

export function go(to: GameNode | null | undefined): void {
  if (!to) return;
  node.value = to;
  save(
    "path",
    to.path().map((it) => it.parent?.children.indexOf(it)),
  );
}

/** Makes a change, and goes to the node that it returns. */
export function edit(change: (at: GameNode) => GameNode): void {
  batch(() => {
    go(change(node.value));
    version.value += 1;
  });
  save("study", { key, game: game.value });
  keep(game.value, key);
}

/** Adds the moves that are new, and goes to the end of them, or to the first. */
export function playLine(moves: Move[], staysAtFirst = false): void {
  const known = moves.length === 1 && node.value.children.find((it) => it.move === moves[0]);
  if (known) go(known);
  else {
    edit((at) => {
      const end = moves.reduce((from, move) => from.play(move), at);
      return staysAtFirst ? at.play(moves[0]) : end;
    });
  }
}

/** Puts a game on the board. With a `key` it is that kept game. */
export function study(next: Game, options: { key?: string; atEnd?: boolean } = {}): void {
  key = options.key ?? newKey();
  const tagged = next.tags.get("RuleSet")?.toLowerCase() ?? "";
  batch(() => {
    if (Object.hasOwn(ruleSets(), tagged)) rules.value = tagged as RuleSet;
    // A copy, so that a list still has the game as its file does.
    game.value = Game.fromJSON(next.toJSON());
    go((options.atEnd && game.value.mainLine().at(-1)) || game.value.root);
    goTo("analyse");
  });
  save("study", { key, game: next });
}

/** Of the position on the board, with the moves that led to it. */
export function link(): string {
  const { startFen, moves } = board.value;
  const url = new URL(location.pathname, location.href);
  url.searchParams.set("fen", startFen);
  if (moves.length > 0) url.searchParams.set("moves", moves.join(" "));
  if (rules.value !== "asian") url.searchParams.set("rules", rules.value);
  return url.href;
}

export function openLink(): void {
  const query = new URLSearchParams(location.search);
  if (!query.has("fen") && !query.has("moves")) return;
  // A reload then keeps what was done since.
  history.replaceState(null, "", location.pathname);
  const start = new Board(query.get("fen")?.replaceAll("_", " "), wording.value);
  const moves = query.get("moves")?.match(/[^\s,_]+/g) ?? [];
  const linked = Game.fromBoard(start.play(...moves));
  linked.tags.set("RuleSet", query.get("rules") ?? "asian");
  study(linked, { atEnd: true });
}
