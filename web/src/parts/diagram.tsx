// The board of the review page, made to answer to touch, mouse and keyboard. It knows no rules.

import { useSignal } from "@preact/signals";
import type { Point } from "chuhe";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Board, type BoardView, disc } from "../../../src/explain/html/board.js";
import { t, wording } from "../settings";

const COORDINATES = { chinese: "numerals", traditional: "numerals", iccs: "letters" } as const;
const STEPS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

interface Props {
  view: BoardView;
  isFlipped: boolean;
  /** Returns whether the piece there may now be dragged. */
  onPress(point: Point): boolean;
  onDrop(from: Point, to: Point | undefined): void;
}

export function Diagram({ view, isFlipped, onPress, onDrop }: Props): JSX.Element {
  const kind = COORDINATES[wording.value.notation as keyof typeof COORDINATES] ?? "digits";
  const board = useMemo(() => new Board(kind, ""), [kind]);
  const [frame, dragged] = [useRef<HTMLDivElement>(null), useRef<Point>(undefined)];
  const cursor = useSignal<Point | undefined>(undefined);
  const at = cursor.value;
  useLayoutEffect(() => frame.current?.replaceChildren(board.element), [board]);
  useLayoutEffect(() => board.show({ ...view, cursor: at }));

  function release(event: PointerEvent): void {
    const [from, to] = [dragged.current, board.pointAt(event)];
    dragged.current = undefined;
    if (!from) return;
    board.drag(from);
    if (to !== from && event.type === "pointerup") onDrop(from, to);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key]?.map((by) => (isFlipped ? -by : by));
    if (!at || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!step) return void onPress(at);
    const next = String.fromCharCode(at.charCodeAt(0) + step[0]) + (Number(at[1]) + step[1]);
    if (/^[a-i]\d$/.test(next)) cursor.value = next;
  }

  return (
    <div
      ref={frame}
      class={isFlipped ? "diagram flipped" : "diagram"}
      role="application"
      aria-label={`${t("Board: arrow keys and Enter", "棋盘：用方向键和回车")} ${at ?? ""}`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move a cursor on it.
      tabIndex={0}
      onFocus={() => (cursor.value = isFlipped ? "e7" : "e2")}
      onBlur={() => (cursor.value = undefined)}
      onKeyDown={onKeyDown}
      // A click leaves the arrow keys to the moves.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={(event) => {
        const point = event.button === 0 ? board.pointAt(event) : undefined;
        (document.activeElement as HTMLElement | null)?.blur();
        dragged.current = point && onPress(point) ? point : undefined;
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => dragged.current && board.drag(dragged.current, event)}
      onPointerUp={release}
      onPointerCancel={release}
    />
  );
}

/** One piece, by its FEN letter. */
export function Piece({ letter }: { letter: string }): JSX.Element {
  const draw = (element: SVGSVGElement | null): void => element?.replaceChildren(disc(letter));
  return <svg ref={draw} class="single" viewBox="-50 -50 100 100" role="img" aria-label={letter} />;
}
