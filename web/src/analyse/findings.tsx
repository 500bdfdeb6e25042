// The engine's lines, its proof of a mate, and its review.

import type { GameNode, Move, Review, Side } from "chuhe";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { drawGraph } from "../../../src/review/report/page/graph.js";
import { download } from "../open/files";
import { Button, Toggle } from "../parts/controls";
import { sideName, t } from "../settings";
import { isLive, job, live, proof } from "./jobs";
import { board, game, go, node, playLine } from "./study";

const SHOWN_PLIES = 8;

const bringIntoView = (card: HTMLElement | null): void =>
  card?.scrollIntoView({ block: "nearest" });

export function Lines(): JSX.Element {
  const position = board.value;
  const lines = isLive.value && live.value?.on === position ? live.value.lines : [];
  const [outcome, best] = [position.outcome(), lines.at(0)];
  const text = (moves: Move[]): string => position.writeLine(moves.slice(0, SHOWN_PLIES)).join(" ");
  const depth = best && t(`depth ${best.depth}`, `深度 ${best.depth}`);
  return (
    <div class="card lines" data-live={isLive.value}>
      <div class="row">
        <h2>{outcome?.text ?? (best && `${best.score.text} · ${best.score.words}`)}</h2>
        <span class="faint">{depth}</span>
        <Toggle label={t("Engine", "引擎")} value={isLive} />
      </div>
      {isLive.value && (
        <div class="chances" role="img" aria-label={best?.score.words ?? ""}>
          {(best?.score.wdl ?? [0, 1, 0]).map((share, index) => (
            <i key={index} style={{ flexGrow: share }} />
          ))}
        </div>
      )}
      {outcome && <p>{position.ruling().explanation}</p>}
      {lines.map(({ move, pv, score }, index) => (
        <Button key={index} action={() => playLine([move])}>
          <b>{score.text}</b> {text(pv)}
        </Button>
      ))}
    </div>
  );
}

export function Job(): JSX.Element | null {
  const [running, position] = [job.value, board.value];
  if (running) {
    return (
      <div class="card row" ref={bringIntoView}>
        <progress value={running.share} aria-label={t("Progress", "进度")} />
        <Button action={() => running.stop.abort()}>{t("Stop", "停止")}</Button>
      </div>
    );
  }
  if (proof.value?.on !== position) return null;
  const { text, pv } = proof.value.solution;
  return (
    <div class="card proof" role="status" ref={bringIntoView}>
      <h2>{text}</h2>
      {pv.length > 0 && (
        <Button action={() => playLine(pv, true)}>{position.writeLine(pv).join(" ")}</Button>
      )}
    </div>
  );
}

/** `line` has the moves that were reviewed. */
export function Summary({ review, line }: { review: Review; line: GameNode[] }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const graph = useMemo(() => {
    const points = review.plies.map(({ score, mark }) => ({
      chances: score?.expectation,
      mark: mark ?? undefined,
    }));
    const start = { chances: review.plies[0].best?.score.expectation };
    return drawGraph([start, ...points], t("Score graph", "局势图"), (ply) =>
      go(line[ply - 1] ?? game.value.root),
    );
  }, [review]);
  const ply = node.value.path().filter((it, index) => it === line[index]).length;
  useLayoutEffect(() => frame.current?.replaceChildren(graph.element), [graph]);
  useLayoutEffect(() => graph.point(ply));

  function row(side: Side): JSX.Element {
    const { accuracy, inaccuracies, mistakes, blunders } = review.summary[side];
    return (
      <p key={side} class={`player ${side}`}>
        <b>{sideName(side)}</b>
        {accuracy !== null && `${t("accuracy", "准确率")} ${Math.round(100 * accuracy)}%`}
        <span class="inaccuracy">?! {inaccuracies}</span>
        <span class="mistake">? {mistakes}</span>
        <span class="blunder">?? {blunders}</span>
      </p>
    );
  }
  return (
    <div class="card summary">
      <div ref={frame} />
      {(["red", "black"] as const).map(row)}
      <p>{review.complete ? review.remark : t("The review was stopped.", "复盘已中止。")}</p>
      <div class="row">
        <span class="faint">{t("Save with the review", "连同评注保存")}</span>
        <Button action={() => download(review.annotated, "pgn")}>PGN</Button>
        <Button action={() => download(review.annotated, "xqf")}>XQF</Button>
      </div>
    </div>
  );
}
