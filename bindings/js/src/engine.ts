import type { Board } from "./board.js";
import { decode, encode, init } from "./core.js";
import { newFlag, raise } from "./flag.js";
import { Game } from "./game.js";
import { Thread } from "./thread.js";
import type * as T from "./types.js";

export interface EngineOptions {
  /** The size of the hash table in MiB. The default is 16. */
  hash?: number;
  /** Whether to load the endgame tables when an ending is near. The default is true. */
  useTables?: boolean;
}

export interface JobOptions<Progress> {
  depth?: number;
  nodes?: number;
  /** In milliseconds. */
  time?: number;
  /** Stops the job, which then resolves to what it has found. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface SearchOptions extends JobOptions<T.SearchProgress> {
  /** How many of the best moves get a line. */
  lines?: number;
  /** The moves to choose among. */
  only?: string[];
}

export interface PlayOptions extends JobOptions<T.SearchProgress> {
  /** From 0 to 20, which is full strength and the default. */
  level?: T.Level;
  /** Makes the choices repeatable. */
  seed?: number;
}

export interface SolveOptions extends Omit<JobOptions<T.Solution>, "depth"> {
  maxMoves?: number;
  checksOnly?: boolean;
  /** Whether to find every first move that mates as fast. */
  keys?: boolean;
}

/** The limits are for each move. */
export type ReviewOptions = JobOptions<{ done: number; total: number }> & T.Settings;

export interface Review {
  /** False after a stop. */
  complete: boolean;
  opening: string | null;
  plies: T.ReviewedMove[];
  summary: Record<T.Side, T.Summary>;
  /** The ply, from 1, that lost the game. */
  turningPoint: number | null;
  /** The same in words. */
  remark: string;
  /** The game with the findings as comments, marks and variations. */
  annotated: Game;
}

/** The engine in a worker. It does one job at a time, in the order in which they are given. */
export class Engine {
  #thread: Thread;
  #stops = new Set<() => void>();

  private constructor(thread: Thread) {
    this.#thread = thread;
  }

  static async create(options: EngineOptions = {}): Promise<Engine> {
    await init();
    return new Engine(await Thread.start(encode(options)));
  }

  /** Finds the best lines. With no limit, it goes on until it is stopped. */
  search(board: Board, options: SearchOptions = {}): Promise<T.SearchResult> {
    return this.run("search", { ...board.toJSON(), ...options });
  }

  /** Chooses a move as an opponent does, with the opening book. With no limit, it takes a second. */
  play(board: Board, options: PlayOptions = {}): Promise<T.SearchResult> {
    const time = options.time ?? ((options.depth ?? options.nodes) ? undefined : 1000);
    return this.run("play", { ...board.toJSON(), ...options, time });
  }

  /** Proves a mate for the side to move. With no limit, it takes ten seconds at most. */
  solve(board: Board, options: SolveOptions = {}): Promise<T.Solution> {
    const time = options.time ?? (options.nodes ? undefined : 10_000);
    return this.run("solve", { ...board.toJSON(), ...options, time });
  }

  /** Looks the position up in the endgame tables. */
  probe(board: Board): Promise<T.Probe> {
    return this.run("probe", board.toJSON(), true);
  }

  /** Finds the mistakes in a game's main line. */
  async review(game: Game, options: ReviewOptions = {}): Promise<Review> {
    type Answer = Omit<Review, "annotated"> & { annotated: string };
    const answer = await this.run<Answer>("review", { ...options, game });
    return { ...answer, annotated: Game.fromJSON(JSON.parse(answer.annotated)) };
  }

  /** Finds out what can be reached in a position. One that is lost makes no puzzle. */
  setPuzzle(board: Board): Promise<T.Puzzle | null> {
    return this.run("set_puzzle", board.toJSON(), true);
  }

  /** Empties the hash table, after which a search by depth or nodes is repeatable. */
  async forget(): Promise<void> {
    await this.run("forget", {});
  }

  /** Stops every job that has been given. Each resolves to what it has found. */
  stop(): void {
    for (const stop of this.#stops) stop();
  }

  /** Ends the worker. Jobs that are not done are rejected. */
  close(): void {
    this.stop();
    this.#thread.close();
  }

  /** @internal */
  async run<Answer>(ask: string, options: object, needsTables = false): Promise<Answer> {
    const { signal, onProgress, ...fields } = options as JobOptions<unknown>;
    const flag = newFlag();
    const stop = (): void => raise(flag);
    this.#stops.add(stop);
    signal?.addEventListener("abort", stop);
    if (signal?.aborted) stop();
    try {
      const job = { request: encode({ ...fields, ask }), flags: [flag], needsTables };
      return decode(await this.#thread.run(job, (text) => onProgress?.(decode(text))));
    } finally {
      stop();
      this.#stops.delete(stop);
      signal?.removeEventListener("abort", stop);
    }
  }
}
