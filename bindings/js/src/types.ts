// What the engine is asked, and what it answers. The meaning of each field is as in the manual.

/** In ICCS, such as `h2e2`. A function that takes a move also reads 炮二平五, `C2.5` and others. */
export type Move = string;
/** From `a0`, at Red's left, to `i9`. */
export type Point = string;
export type Side = "red" | "black";
export type Result = "1-0" | "0-1" | "1/2-1/2" | "*";
export type RuleSet = "lenient" | "asian" | "chinese";
export type Language = "en" | "zh";
export type Notation = "iccs" | "iccs-upper" | "wxf" | "chinese" | "traditional" | "vietnamese";
export type Format = "pgn" | "xqf" | "cbr" | "dhtmlxq" | "text" | "json";
export type Level = number | "beginner" | "novice" | "amateur" | "club" | "expert" | "master";
export type MoveClass = "check" | "mate-threat" | "chase" | "idle";
export type Mark = "inaccuracy" | "mistake" | "blunder";
export type TableResult = "win" | "draw" | "loss" | "unknown";
export type Goal = "mate" | "material" | "win" | "save" | "won-ending" | "drawn-ending";

export interface Settings {
  /** How repetition is judged. The default is `asian`. */
  rules?: RuleSet;
  /** The moves by each side without a capture that draw the game: 60, or 0 for no limit. */
  moveLimit?: number;
  /** Of explanations and errors. The default is `en`. */
  language?: Language;
  /** How moves are written for people. The default is `iccs`, or `chinese` in Chinese. */
  notation?: Notation;
}

export interface Outcome {
  winner: Side | null;
  result: Result;
  /** Such as `checkmate` or `perpetual-check`. */
  reason: string;
  text: string;
}

export interface Ruling {
  rules: RuleSet;
  verdict: string;
  reason: string;
  /** The sentence that a referee would read out. */
  explanation: string;
  /** The plies before the first move that is judged. */
  cycleStart: number | null;
  moves: { move: Move; class: MoveClass; victims: Point[]; explanation: string }[];
}

export interface BookMove {
  move: Move;
  weight: number;
  redWins: number;
  draws: number;
  blackWins: number;
}

/** Always from Red's side. */
export interface Score {
  /** Hundredths of a pawn, unless there is a `winner`. */
  cp: number | null;
  winner: Side | null;
  /** The winner's moves to the mate. */
  mate: number | null;
  /** Whether the endgame tables give the result. */
  table: boolean;
  /** The points that Red can expect, from 0 to 1. */
  expectation: number;
  /** The shares of Red's wins, draws and Red's losses. */
  wdl: [number, number, number];
  /** Such as `+0.35` or `-M3`. */
  text: string;
  words: string;
}

export interface Line {
  move: Move;
  pv: Move[];
  depth: number;
  score: Score;
}

export interface SearchProgress {
  /** The best first. */
  lines: Line[];
  nodes: number;
  /** In milliseconds. */
  time: number;
}

export interface SearchResult extends SearchProgress {
  /** Null if there is no legal move. */
  move: Move | null;
  ponder: Move | null;
  /** Whether the move is from the opening book, with no search. */
  book: boolean;
}

export interface Solution {
  status: "mate" | "no-mate" | "unknown";
  /** The attacker's moves to the mate. */
  moves: number | null;
  shortest: "overall" | "among-checks" | "unproven" | null;
  pv: Move[];
  keys: Move[];
  noMateWithin: number;
  nodes: number;
  /** What is proved, in words. */
  text: string;
}

export interface TableValue {
  /** For the side to move in the position that was asked about. */
  result: TableResult;
  /** The plies to the next capture or mate. */
  distance: number | null;
}

export interface Probe extends TableValue {
  withinMoveLimit: boolean | null;
  /** The best first. */
  moves: (TableValue & { move: Move })[];
  pv: Move[];
}

/** After a stop, a move that was not reached has nulls. */
export interface ReviewedMove {
  /** From 1. */
  ply: number;
  side: Side;
  move: Move;
  text: string;
  /** After the move. */
  score: Score | null;
  best: Line | null;
  /** The chances that it lost, from 0 to 1. */
  loss: number | null;
  mark: Mark | null;
  book: boolean;
  missedMate: number | null;
  /** What was wrong with it, in words. */
  remark?: string;
}

export interface Summary {
  /** From 0 to 1. */
  accuracy: number | null;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
}

export interface Puzzle {
  fen: string;
  goal: Goal;
  solution: Move[];
  /** Such as "Red to move and mate in 3". */
  task: string;
}

export interface Chapter {
  title: string;
  puzzles: Puzzle[];
}

export interface Verdict {
  /** A move that is `slower` or `wrong` is not played. */
  verdict: "solved" | "right" | "slower" | "wrong";
  /** The defence, or the refutation of a wrong move. */
  reply: Move | null;
  /** The length of a slower mate. */
  mate: number | null;
}
