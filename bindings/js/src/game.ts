// Game records: trees of moves with comments, and the files that hold them.

import { Board } from "./board.js";
import { ask } from "./core.js";
import type * as T from "./types.js";

/** A game as plain data. The first node is the start, and each other has its parent's index. */
export interface GameData {
  fen: string;
  tags: [name: string, value: string][];
  result: T.Result;
  nodes: { parent?: number; move?: T.Move; comment?: string; nags?: number[] }[];
}

export interface Entry {
  /** With an `error`, the part that is sound, if any. */
  game: Game | null;
  error: string | null;
  warnings: string[];
}

/** The start of a game, or a move in it. */
export class GameNode {
  /** The first goes on with this line, and the others are variations. */
  readonly children: GameNode[] = [];
  comment = "";
  /** PGN's numbers for marks: 1 is `!`, 2 is `?`. */
  nags: number[] = [];
  readonly parent: GameNode | null;
  readonly move: T.Move | null;
  #fen?: string;

  /** @internal */
  constructor(parent: GameNode | null, move: T.Move | null, fen?: string) {
    [this.parent, this.move, this.#fen] = [parent, move, fen];
    parent?.children.push(this);
  }

  /** After the move. */
  get fen(): string {
    const unknown: GameNode[] = [];
    for (let at: GameNode | null = this; at && !at.#fen; at = at.parent) unknown.push(at);
    for (const node of unknown.reverse()) {
      node.#fen = ask<string[]>("play", { fen: node.parent?.fen, move: node.move })[1];
    }
    return this.#fen as string;
  }

  /** The moves from the start to here. */
  path(): GameNode[] {
    const nodes: GameNode[] = [];
    for (let at: GameNode = this; at.parent; at = at.parent) nodes.push(at);
    return nodes.reverse();
  }

  /** The position here, with its history. */
  board(settings?: T.Settings): Board {
    const path = this.path();
    const moves = path.map((node) => node.move as T.Move);
    return new Board((path[0]?.parent ?? this).fen, settings).play(...moves);
  }

  /** The child with this move, in any notation. A new one comes after the others. */
  play(text: string): GameNode {
    const [move, fen] = ask<string[]>("play", { fen: this.fen, move: text });
    return this.children.find((child) => child.move === move) ?? new GameNode(this, move, fen);
  }

  /** Makes the line that leads here the main line. */
  promote(): void {
    for (const node of this.path()) {
      node.remove();
      node.parent?.children.unshift(node);
    }
  }

  /** Takes this move out, with all that follows it. */
  remove(): void {
    const index = this.parent?.children.indexOf(this) ?? -1;
    if (index >= 0) this.parent?.children.splice(index, 1);
  }
}

export class Game {
  readonly root: GameNode;
  /** By their PGN names, such as `Red`, `Event` and `Date`. */
  readonly tags = new Map<string, string>();
  result: T.Result = "*";

  constructor(fen?: string) {
    this.root = new GameNode(null, null, ask<string>("fen", { fen }));
  }

  static fromBoard(board: Board): Game {
    const game = new Game(board.startFen);
    board.moves.reduce((node, move) => node.play(move), game.root);
    if (board.settings.rules) game.tags.set("RuleSet", board.settings.rules);
    game.result = board.outcome()?.result ?? "*";
    return game;
  }

  /** The reverse of `toJSON`. Its moves are checked when they are used. */
  static fromJSON({ fen, tags, result, nodes }: GameData): Game {
    const game = new Game(fen);
    const made: GameNode[] = [];
    for (const { parent, move, comment = "", nags = [] } of nodes) {
      const node = move ? new GameNode(made[parent ?? 0], move) : game.root;
      made.push(Object.assign(node, { comment, nags: [...nags] }));
    }
    for (const [name, value] of tags) game.tags.set(name, value);
    game.result = result;
    return game;
  }

  mainLine(): GameNode[] {
    const nodes: GameNode[] = [];
    for (let at = this.root.children[0]; at; at = at.children[0]) nodes.push(at);
    return nodes;
  }

  /** The position at the end of the main line, under the rules that the tag `RuleSet` names. */
  board(settings?: T.Settings): Board {
    const tagged = this.tags.get("RuleSet")?.toLowerCase();
    const rules = (["lenient", "asian", "chinese"] as const).find((it) => it === tagged);
    return (this.mainLine().at(-1) ?? this.root).board({ rules, ...settings });
  }

  /** A file's bytes, and warnings about what the format has no room for. Text is in UTF-8. */
  write(
    format: T.Format,
    settings: Pick<T.Settings, "language" | "notation"> = {},
  ): { bytes: Uint8Array<ArrayBuffer>; warnings: string[] } {
    const request = { ...settings, game: this, format };
    const { bytes, warnings } = ask<{ bytes: string; warnings: string[] }>("write_game", request);
    return { bytes: Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0)), warnings };
  }

  toPgn(notation?: T.Notation): string {
    return new TextDecoder().decode(this.write("pgn", { notation }).bytes);
  }

  toJSON(): GameData {
    const order: [GameNode, number?][] = [[this.root]];
    for (const [index, [node]] of order.entries()) {
      for (const child of node.children) order.push([child, index]);
    }
    const nodes = order.map(([{ move, comment, nags }, parent]) => ({
      ...(move && { parent, move }),
      ...(comment && { comment }),
      ...(nags.length > 0 && { nags: [...nags] }),
    }));
    return { fen: this.root.fen, tags: [...this.tags], result: this.result, nodes };
  }
}

export interface ReadOptions {
  language?: T.Language;
  /** Of a text file, such as `gbk`. The default is to detect it. */
  encoding?: string;
}

function readRequest(
  file: string | Uint8Array | ArrayBuffer,
  { language, encoding }: ReadOptions,
): [fields: object, file: Uint8Array] {
  return typeof file === "string"
    ? [{ language, encoding: "utf-8" }, new TextEncoder().encode(file)]
    : [{ language, encoding }, new Uint8Array(file)];
}

/** Reads a file in any format. A damaged game has an `error`, and spares the others. */
export function readEntries(
  file: string | Uint8Array | ArrayBuffer,
  options: ReadOptions = {},
): Entry[] {
  type Read = Omit<Entry, "game"> & { game: string | null };
  return ask<Read[]>("read_games", ...readRequest(file, options)).map((entry) => ({
    ...entry,
    game: entry.game === null ? null : Game.fromJSON(JSON.parse(entry.game)),
  }));
}

/** Reads a file in any format. It throws at a damaged game, and names the line and the cause. */
export function readGames(file: string | Uint8Array | ArrayBuffer, options?: ReadOptions): Game[] {
  return readEntries(file, options).flatMap(({ game, error }, index) => {
    if (error) throw new Error(`game ${index + 1}: ${error}`);
    return game ?? [];
  });
}
