// What the engine does for the analysis board: live lines, which give way to a proof or a review.

import { signal, useSignalEffect } from "@preact/signals";
import type { Board, Game, GameNode, Line, Review, ReviewedMove, Solution } from "chuhe";
import { useEffect } from "preact/hooks";
import { engine } from "../engine";
import { report } from "../notice";
import { wording } from "../settings";
import { stored } from "../storage";
import { board, game, rules } from "./study";

/** A board that is left open should not drain a battery. */
const LONGEST_MILLISECONDS = 60_000;

export const isLive = stored("live", true);
export const live = signal<{ on: Board; lines: Line[] } | undefined>(undefined);
export const proof = signal<{ on: Board; solution: Solution } | undefined>(undefined);
export const reviewed = signal<
  { of: Game; review: Review; moves: Map<GameNode, ReviewedMove> } | undefined
>(undefined);
/** `share` is how much of it is done, if that is known. */
export const job = signal<{ stop: AbortController; share?: number } | undefined>(undefined);

export function useLiveLines(): void {
  // The next screen needs the engine.
  useEffect(() => () => job.peek()?.stop.abort(), []);
  useSignalEffect(() => {
    const [on, stop] = [board.value, new AbortController()];
    const { signal } = stop;
    const onProgress = ({ lines }: { lines: Line[] }): void => {
      if (!signal.aborted) live.value = { on, lines };
    };
    const options = { lines: 3, time: LONGEST_MILLISECONDS, signal, onProgress };
    if (isLive.value && !job.value) {
      engine()
        .then((it) => it.search(on, options))
        .catch(report);
    }
    return () => stop.abort();
  });
}

async function alone<T>(work: (stop: AbortController) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  job.value = { stop };
  return work(stop).finally(() => (job.value = undefined));
}

export async function proveMate(): Promise<void> {
  const on = board.value;
  const solution = await alone(async ({ signal }) =>
    (await engine()).solve(on, { time: 30_000, signal }),
  );
  proof.value = { on, solution };
}

export async function reviewGame(nodes: number | undefined): Promise<void> {
  const of = game.value;
  const [line, worker] = [of.mainLine(), await engine()];
  const review = await alone((stop) =>
    worker.review(of, {
      ...wording.value,
      rules: rules.value,
      nodes,
      signal: stop.signal,
      onProgress: ({ done, total }) => (job.value = { stop, share: done / total }),
    }),
  );
  reviewed.value = { of, review, moves: new Map(line.map((it, ply) => [it, review.plies[ply]])) };
}
