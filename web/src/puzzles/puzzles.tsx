// The built-in puzzles, with the progress that the browser keeps.

import { useSignal, useSignalEffect } from "@preact/signals";
import { Attempt, Board, type Chapter, Game, loadChapters, type Move, type Puzzle } from "chuhe";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { study } from "../analyse/study";
import { engine } from "../engine";
import { report } from "../notice";
import { Button } from "../parts/controls";
import { MoveField, Playable } from "../parts/playable";
import { language, t, wording } from "../settings";
import { stored } from "../storage";

/** Long enough to see one's own move before the reply. */
const REPLY_MILLISECONDS = 400;

/** By FEN. */
const grades = stored<Record<string, "helped" | "unaided">>("puzzles", {});
const current = stored("puzzle", "");
/** Those with a hint, a wrong move or a look at the solution during this visit. */
const helped = new Set<string>();

export function Puzzles(): JSX.Element {
  const chapters = useSignal<Chapter[]>([]);
  useSignalEffect(() => {
    loadChapters(language.value).then((it) => (chapters.value = it), report);
  });
  const all = chapters.value.flatMap((chapter) => chapter.puzzles);
  const puzzle = all.find((it) => it.fen === current.value) ?? all.at(0);
  if (!puzzle) return <main />;

  function next(): void {
    const after = all.indexOf(puzzle as Puzzle) + 1;
    const later = [...all.slice(after), ...all];
    current.value = (later.find((it) => it !== puzzle && !grades.value[it.fen]) ?? later[0]).fen;
  }
  return (
    <Solving key={puzzle.fen} puzzle={puzzle} onNext={next}>
      <div class="card chapters">
        {chapters.value.map(({ title, puzzles }) => (
          <details key={title} open={puzzles.includes(puzzle)}>
            <summary>
              {title}
              <span class="faint">
                {puzzles.filter((it) => grades.value[it.fen]).length} / {puzzles.length}
              </span>
            </summary>
            {puzzles.map(({ fen }, index) => (
              <button
                key={fen}
                type="button"
                class={grades.value[fen]}
                aria-current={fen === puzzle.fen || undefined}
                onClick={() => (current.value = fen)}
              >
                {index + 1}
              </button>
            ))}
          </details>
        ))}
      </div>
    </Solving>
  );
}

interface Props {
  puzzle: Puzzle;
  onNext(): void;
  children: ComponentChildren;
}

function Solving({ puzzle, onNext, children }: Props): JSX.Element {
  const [round, hints] = [useSignal(0), useSignal(0)];
  const attempt = useMemo(() => new Attempt(puzzle), [round.value]);
  /** The board while a move is being judged. */
  const tried = useSignal<Board | undefined>(undefined);
  const message = useSignal({ text: "", kind: "" });
  const board = tried.value ?? attempt.board.copy(wording.value);
  const solution: Move | undefined = attempt.solution[0];

  async function answer(move: Move): Promise<void> {
    const after = board.copy().play(move);
    [tried.value, hints.value] = [after, 0];
    const pause = new Promise((resolve) => setTimeout(resolve, REPLY_MILLISECONDS));
    try {
      const [{ verdict, reply, mate }] = await Promise.all([
        attempt.answer(await engine(), move),
        pause,
      ]);
      const defence = reply ? after.write(reply) : "";
      const refutation = defence && t(`: the reply is ${defence}`, `：对方应 ${defence}`);
      const text = {
        solved: t("Solved!", "解出！"),
        right: t(`Right. The reply is ${defence}.`, `正确。对方应 ${defence}。`),
        slower: t(`That mates in ${mate}. Find a faster way.`, `这样要${mate}步才杀，还有更快的。`),
        wrong: t(`That fails${refutation}.`, `这样不行${refutation}。`),
      }[verdict];
      message.value = { text, kind: verdict };
      if (verdict === "wrong") helped.add(puzzle.fen);
      if (verdict === "solved" && grades.value[puzzle.fen] !== "unaided") {
        grades.value = {
          ...grades.value,
          [puzzle.fen]: helped.has(puzzle.fen) ? "helped" : "unaided",
        };
      }
    } finally {
      tried.value = undefined;
    }
  }

  function retry(): void {
    [round.value, hints.value, message.value] = [round.value + 1, 0, { text: "", kind: "" }];
  }

  function showHint(): void {
    helped.add(puzzle.fen);
    hints.value += 1;
  }

  function showSolution(): void {
    helped.add(puzzle.fen);
    study(Game.fromBoard(new Board(puzzle.fen.split(" ", 2).join(" ")).play(...puzzle.solution)));
  }

  const onMove = solution && !tried.value ? answer : undefined;
  const hint =
    hints.value > 1 ? { arrows: [{ move: solution }] } : { selected: solution?.slice(0, 2) };
  const marks = hints.value > 0 ? hint : {};
  return (
    <main class="with-board">
      <section class="table">
        <div class="card status task" role="status">
          <h2>{puzzle.task}</h2>
          <p class={message.value.kind}>{message.value.text}</p>
        </div>
        <Playable
          board={board}
          onMove={onMove}
          isFlipped={puzzle.fen.includes(" b ")}
          marks={marks}
        />
      </section>
      <section class="beside">
        <div class="card tools">
          <Button icon="hint" disabled={!onMove} action={showHint}>
            {t("Hint", "提示")}
          </Button>
          <Button icon="undo" disabled={Boolean(tried.value)} action={retry}>
            {t("Retry", "重来")}
          </Button>
          <Button icon="look" action={showSolution}>
            {t("Solution", "答案")}
          </Button>
          <Button icon="forward" action={onNext}>
            {t("Next", "下一题")}
          </Button>
        </div>
        {children}
        <MoveField board={board} onMove={onMove} />
      </section>
    </main>
  );
}
