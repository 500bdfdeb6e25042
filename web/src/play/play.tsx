// A game against the engine or a friend.

import { untracked, useSignal, useSignalEffect } from "@preact/signals";
import { Board, Game, type Move, type Side } from "chuhe";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { study } from "../analyse/study";
import { engine } from "../engine";
import { report } from "../notice";
import { Button, Select } from "../parts/controls";
import { Piece } from "../parts/diagram";
import { Moves } from "../parts/moves";
import { MoveField, Playable } from "../parts/playable";
import { ruleSets, sideName, t } from "../settings";
import {
  asGame,
  begin,
  board,
  change,
  isEngine,
  isFresh,
  isOver,
  match,
  nameOf,
  opponents,
} from "./match";

/** A reply that comes sooner is hard to follow. */
const LEAST_MILLISECONDS = 400;
const other = (side: Side): Side => (side === "red" ? "black" : "red");
const play = (move: Move): void => change({ moves: [...match.value.moves, move] });

async function reply(signal: AbortSignal): Promise<void> {
  const [position, { opponent }] = [board.value, match.value];
  const level = opponent === "full" || opponent === "friend" ? undefined : opponent;
  const pause = new Promise((resolve) => setTimeout(resolve, LEAST_MILLISECONDS));
  const { move } = await (await engine()).play(position, { level, time: 2000, signal });
  await pause;
  if (move && !signal.aborted) play(move);
}

export function Play(): JSX.Element {
  const [position, { side, moves }] = [board.value, match.value];
  const [isTurned, isChoosing] = [useSignal(false), useSignal(false)];
  const hint = useSignal<{ on: Board; move: Move } | undefined>(undefined);
  const warned = useSignal<{ on: Board; move: Move; text: string } | undefined>(undefined);
  const warning = warned.value?.on === position ? warned.value : undefined;
  const game = useMemo(() => Game.fromBoard(position), [position]);

  useSignalEffect(() => {
    const stop = new AbortController();
    if (!isOver.value && isEngine(board.value.turn)) reply(stop.signal).catch(report);
    return () => stop.abort();
  });

  function tryMove(move: Move): void {
    const text = position.warning(move);
    if (text) warned.value = { on: position, move, text };
    else play(move);
  }

  async function suggest(): Promise<void> {
    const { move } = await (await engine()).play(position, { nodes: 300_000 });
    hint.value = move ? { on: position, move } : undefined;
  }

  const onMove = isOver.value || isEngine(position.turn) ? undefined : tryMove;
  const kept = moves.length - (match.value.resigned ? 0 : isEngine(other(position.turn)) ? 2 : 1);
  const bottom = isTurned.value ? other(side) : side;
  const arrows = hint.value?.on === position ? [hint.value] : [];
  return (
    <main class="with-board play">
      <section class="table">
        <Player side={other(bottom)} />
        <Playable
          board={position}
          onMove={onMove}
          isFlipped={bottom === "black"}
          marks={{ arrows }}
        />
        <Player side={bottom} />
      </section>
      <section class="beside">
        <div class="card tools">
          <Button icon="add" action={() => (isChoosing.value = !isChoosing.value)}>
            {t("New game", "新局")}
          </Button>
          <Button
            icon="undo"
            disabled={kept < 0}
            action={() => change({ moves: moves.slice(0, kept), resigned: undefined })}
          >
            {t("Undo", "悔棋")}
          </Button>
          <Button icon="hint" disabled={!onMove} action={suggest}>
            {t("Hint", "提示")}
          </Button>
          <Button icon="flip" action={() => (isTurned.value = !isTurned.value)}>
            {t("Flip", "翻转")}
          </Button>
          <Button
            icon="resign"
            disabled={!onMove}
            action={() => change({ resigned: position.turn })}
          >
            {t("Resign", "认输")}
          </Button>
          <Button icon="look" action={() => study(asGame(), { atEnd: true })}>
            {t("Analyse", "复盘")}
          </Button>
        </div>
        {warning && (
          <div class="card warning" role="alert">
            <p>{warning.text}</p>
            <div class="row">
              <Button isMain action={() => (warned.value = undefined)}>
                {t("Play another move", "变着")}
              </Button>
              <Button action={() => play(warning.move)}>{t("Play it anyway", "仍然走")}</Button>
            </div>
          </div>
        )}
        <Status />
        {(isChoosing.value || isFresh.value) && (
          <NewGame onDone={() => (isChoosing.value = isTurned.value = false)} />
        )}
        {!isFresh.value && !isChoosing.value && (
          <Moves game={game} version={game} current={game.mainLine().at(-1)} />
        )}
        <MoveField board={position} onMove={onMove} />
      </section>
    </main>
  );
}

/** A side's name, and the pieces that it has taken. */
function Player({ side }: { side: Side }): JSX.Element {
  const position = board.value;
  const count = (of: Board, letter: string): number =>
    Object.values(of.pieces()).filter((it) => it === letter).length;
  const start = new Board(position.startFen);
  const taken = [...(side === "red" ? "rncpba" : "RNCPBA")].flatMap((letter) => [
    ...letter.repeat(count(start, letter) - count(position, letter)),
  ]);
  return (
    <div class={`player ${side}`} data-to-move={position.turn === side && !isOver.value}>
      <b>{nameOf(side)}</b>
      <span class="taken">
        {taken.map((letter, index) => (
          <Piece key={letter + index} letter={letter} />
        ))}
      </span>
    </div>
  );
}

function Status(): JSX.Element {
  const [position, { resigned, rules }] = [board.value, match.value];
  const [outcome, mover] = [position.outcome(), sideName(resigned ?? position.turn)];
  let heading = t(`${mover} to move`, `轮到${mover}`);
  if (position.isCheck()) heading += t(", in check", "，被将军");
  if (isEngine(position.turn)) heading = t("Chuhe is thinking…", "楚河思考中……");
  if (resigned) heading = t(`${mover} has resigned`, `${mover}认输`);
  const facts = [ruleSets()[rules], position.opening()].filter(Boolean).join(" · ");
  return (
    <div class="card status" role="status">
      <h2>{outcome?.text ?? heading}</h2>
      <p class="faint">{outcome ? position.ruling().explanation : facts}</p>
    </div>
  );
}

function NewGame({ onDone }: { onDone(): void }): JSX.Element {
  const now = match.value;
  const [opponent, side, rules] = [
    useSignal(now.opponent),
    useSignal(now.side),
    useSignal(now.rules),
  ];
  const chosen = { opponent: opponent.value, side: side.value, rules: rules.value };
  // Until the player has moved, a choice holds without the button.
  useSignalEffect(() => {
    const changes = { opponent: opponent.value, side: side.value, rules: rules.value };
    untracked(() => {
      const moves = changes.side === match.value.side ? match.value.moves : [];
      if (isFresh.value) change({ ...changes, moves });
    });
  });
  function start(): void {
    begin(chosen);
    onDone();
  }
  return (
    <div class="card fields">
      <Select label={t("Opponent", "对手")} value={opponent} options={opponents()} />
      <Select
        label={t("Your side", "执子")}
        value={side}
        options={{ red: sideName("red"), black: sideName("black") }}
      />
      <Select label={t("Rules", "棋规")} value={rules} options={ruleSets()} />
      <Button isMain action={start}>
        {t("Start", "开始")}
      </Button>
    </div>
  );
}
