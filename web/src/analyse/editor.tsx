// Sets a position up, and says why it is impossible.

import { useSignal } from "@preact/signals";
import { Board, type Point } from "chuhe";
import type { JSX } from "preact";
import { piecesOf, placementOf } from "../../../src/explain/html/board.js";
import { Button, Select } from "../parts/controls";
import { Diagram, Piece } from "../parts/diagram";
import { sideName, t, wording } from "../settings";

const KINGS = "4k4/9/9/9/9/9/9/9/9/3K5";

interface Props {
  fen: string;
  isFlipped: boolean;
  onDone(fen?: string): void;
}

function faultOf(fen: string): string {
  try {
    new Board(fen, wording.value);
    return "";
  } catch (error) {
    return (error as Error).message;
  }
}

export function Editor({ fen: first, isFlipped, onDone }: Props): JSX.Element {
  const pieces = useSignal(piecesOf(first));
  const turn = useSignal<"w" | "b">(first.includes(" b ") ? "b" : "w");
  /** The letter of the piece to put down, `erase` or `move`. */
  const tool = useSignal("move");
  const selected = useSignal<Point | undefined>(undefined);
  const fen = `${placementOf(pieces.value)} ${turn.value}`;
  const fault = faultOf(fen);

  function put(point: Point | undefined, letter?: string, from?: Point): void {
    const next = new Map(pieces.value);
    next.delete(from ?? point ?? "");
    if (point && letter) next.set(point, letter);
    [pieces.value, selected.value] = [next, undefined];
  }

  const onDrop = (from: Point, to: Point | undefined): void =>
    put(to, pieces.value.get(from), from);

  function onPress(point: Point): boolean {
    if (tool.value !== "move") {
      const isRemoved = tool.value === "erase" || pieces.value.get(point) === tool.value;
      put(point, isRemoved ? undefined : tool.value);
    } else if (selected.value && selected.value !== point) onDrop(selected.value, point);
    else if (pieces.value.has(point)) selected.value = point;
    return selected.value === point;
  }

  const choice = (name: string, face: JSX.Element | string): JSX.Element => (
    <button
      key={name}
      type="button"
      aria-current={tool.value === name || undefined}
      onClick={() => ([tool.value, selected.value] = [name, undefined])}
    >
      {face}
    </button>
  );
  const row = (letters: string): JSX.Element[] =>
    [...letters].map((letter) => choice(letter, <Piece letter={letter} />));
  return (
    <main class="with-board">
      <section class="table">
        <Diagram view={{ fen, selected: selected.value }} {...{ isFlipped, onPress, onDrop }} />
      </section>
      <section class="beside">
        <div class="card palette">
          {row("KABNRCP")}
          {choice("move", t("Move", "移动"))}
          {row("kabnrcp")}
          {choice("erase", t("Erase", "擦除"))}
        </div>
        <div class="card fields">
          <p role="status" class={fault ? "blunder" : "faint"}>
            {fault || t("This position is possible.", "局面合法。")}
          </p>
          <Select
            label={t("To move", "先走")}
            value={turn}
            options={{ w: sideName("red"), b: sideName("black") }}
          />
          <div class="row">
            <Button isMain disabled={Boolean(fault)} action={() => onDone(fen)}>
              {t("Done", "完成")}
            </Button>
            <Button action={() => (pieces.value = piecesOf(KINGS))}>{t("Clear", "清空")}</Button>
            <Button action={() => (pieces.value = piecesOf(new Board().fen))}>
              {t("All pieces", "初始局面")}
            </Button>
            <Button action={() => onDone()}>{t("Cancel", "取消")}</Button>
          </div>
        </div>
      </section>
    </main>
  );
}
