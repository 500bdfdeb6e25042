import { Board } from "./board.js";
import { ask, init } from "./core.js";
import type { Engine } from "./engine.js";
import { puzzlesUrl } from "./module.js";
import { platform } from "./platform.js";
import type * as T from "./types.js";

/** The built-in puzzles, the easiest first. */
export async function loadChapters(language?: T.Language): Promise<T.Chapter[]> {
  const [table] = await Promise.all([platform.read(puzzlesUrl()), init()]);
  return ask("chapters", { language }, table);
}

/** A puzzle, and the right moves that have been made in it. */
export class Attempt {
  readonly puzzle: T.Puzzle;
  board: Board;
  /** From the board on. Its first move is the hint, and it is empty once the puzzle is solved. */
  solution: T.Move[];

  constructor(puzzle: T.Puzzle, settings?: Pick<T.Settings, "language" | "notation">) {
    this.puzzle = puzzle;
    this.board = new Board(puzzle.fen, settings);
    this.solution = puzzle.solution;
  }

  /** Judges a move. Any that is as good as the solution's is played, and so is the defence. */
  async answer(engine: Engine, move: string): Promise<T.Verdict> {
    type Answer = T.Verdict & { moves: T.Move[]; solution: T.Move[] };
    const fields = {
      ...this.board.toJSON(),
      goal: this.puzzle.goal,
      solution: this.solution,
      move,
    };
    const answer = await engine.run<Answer>("answer_puzzle", fields, true);
    const { moves, solution, ...verdict } = answer;
    this.board = new Board(this.puzzle.fen, this.board.settings).play(...moves);
    this.solution = solution;
    return verdict;
  }
}
