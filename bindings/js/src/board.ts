import { ask } from "./core.js";
import type * as T from "./types.js";

/** A position with the moves that led to it, and the rules that judge them. */
export class Board {
  readonly settings: Readonly<T.Settings>;
  #fens: string[];
  #moves: T.Move[] = [];

  /** Throws if the position is impossible, and says why. */
  constructor(fen?: string, settings: T.Settings = {}) {
    this.settings = { ...settings };
    this.#fens = [ask("fen", { ...settings, fen })];
  }

  get fen(): string {
    return this.#fens[this.#moves.length];
  }

  get startFen(): string {
    return this.#fens[0];
  }

  get moves(): T.Move[] {
    return [...this.#moves];
  }

  get turn(): T.Side {
    return this.fen.includes(" b ") ? "black" : "red";
  }

  /** The FEN letter on each occupied point. Red's are capitals. */
  pieces(): Record<T.Point, string> {
    return this.#ofPosition("pieces");
  }

  /** By how the pieces move. One that loses by repetition is among them: see `warning`. */
  legalMoves(from?: T.Point): T.Move[] {
    return this.#ofPosition<T.Move[]>("legal_moves").filter((move) => move.startsWith(from ?? ""));
  }

  isCheck(): boolean {
    return this.#ofPosition("is_check");
  }

  /** Reads a move in any notation. Throws if it is illegal, with the rule that it breaks. */
  parse(move: string): T.Move {
    return this.#ofPosition<[T.Move]>("play", { move })[0];
  }

  /** Plays moves in any notation. If one is illegal, it throws and plays none. */
  play(...moves: string[]): this {
    const played: [move: T.Move, fen: string][] = [];
    for (const move of moves) {
      played.push(this.#ofPosition("play", { move, fen: played.at(-1)?.[1] ?? this.fen }));
    }
    for (const [move, fen] of played) {
      this.#moves.push(move);
      this.#fens.push(fen);
    }
    return this;
  }

  undo(): T.Move | undefined {
    if (this.#moves.length > 0) this.#fens.pop();
    return this.#moves.pop();
  }

  write(move: string, notation?: T.Notation): string {
    return this.writeLine([move], notation)[0];
  }

  /** Of moves that follow one another from here. */
  writeLine(line: readonly string[], notation = this.settings.notation): string[] {
    return this.#ofPosition("write_line", { line, notation });
  }

  /** Null while the game goes on. */
  outcome(): T.Outcome | null {
    return ask("outcome", this.toJSON());
  }

  /** The verdict with its grounds: what each move does, and why that is allowed or not. */
  ruling(): T.Ruling {
    return ask("ruling", this.toJSON());
  }

  /** The referee's words, if the move loses by repetition at once or after one reply. */
  warning(move: string): string | null {
    return ask("warning", { ...this.toJSON(), move });
  }

  opening(): string | null {
    return ask("opening", this.toJSON());
  }

  bookMoves(): T.BookMove[] {
    return this.#ofPosition("book");
  }

  copy(settings: T.Settings = {}): Board {
    const copy = new Board(this.startFen, { ...this.settings, ...settings });
    [copy.#fens, copy.#moves] = [[...this.#fens], this.moves];
    return copy;
  }

  toJSON(): T.Settings & { fen: string; moves: T.Move[] } {
    return { ...this.settings, fen: this.startFen, moves: this.moves };
  }

  /** A diagram in plain text. */
  toString(): string {
    return this.#ofPosition("diagram");
  }

  #ofPosition<Answer>(name: string, fields: object = {}): Answer {
    return ask(name, { ...this.settings, fen: this.fen, ...fields });
  }
}
