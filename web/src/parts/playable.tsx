// A board on which legal moves are shown and made, and a field in which to type one.

import { useSignal } from "@preact/signals";
import type { Board, Move, Point } from "chuhe";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { BoardView } from "../../../src/explain/html/board.js";
import { reporting } from "../notice";
import { t } from "../settings";
import { knock } from "../sound";
import { Diagram } from "./diagram";

interface Props {
  board: Board;
  /** Without it, nothing can be moved. */
  onMove?: (move: Move) => unknown;
}

export function Playable(
  props: Props & { isFlipped: boolean; marks?: Partial<BoardView> },
): JSX.Element {
  const { board, onMove, isFlipped, marks } = props;
  const { fen, moves } = board;
  const pieces = board.pieces();
  const chosen = useSignal<Point | undefined>(undefined);
  const selected = onMove && chosen.value;
  const isOwn = (point: Point): boolean =>
    (board.turn === "red" ? /[A-Z]/ : /[a-z]/).test(pieces[point] ?? "");
  const king = Object.keys(pieces).find((it) => isOwn(it) && pieces[it].toLowerCase() === "k");
  const check = board.isCheck() ? king : undefined;

  useLayoutEffect(() => {
    chosen.value = undefined;
  }, [fen]);
  const before = useRef({ plies: moves.length, count: 0 });
  useEffect(() => {
    const [{ plies, count }, left] = [before.current, Object.keys(pieces).length];
    if (moves.length > plies) knock(check ? "check" : left < count ? "capture" : "move");
    before.current = { plies: moves.length, count: left };
  }, [fen]);

  function move(from: Point, to: Point | undefined): void {
    chosen.value = undefined;
    if (to) reporting(() => onMove?.(board.parse(from + to)));
  }

  function onPress(point: Point): boolean {
    if (onMove && isOwn(point)) chosen.value = point;
    else if (selected) move(selected, point);
    return Boolean(onMove) && isOwn(point);
  }

  const targets = selected ? board.legalMoves(selected).map((it) => it.slice(2)) : [];
  const view = { fen, last: moves.at(-1), selected, targets, check, ...marks };
  return <Diagram view={view} isFlipped={isFlipped} onPress={onPress} onDrop={move} />;
}

export function MoveField({ board, onMove }: Props): JSX.Element {
  function onKeyDown(event: KeyboardEvent): void {
    const field = event.currentTarget as HTMLInputElement;
    if (event.key !== "Enter" || event.isComposing || !onMove) return;
    reporting(() => {
      const move = board.parse(field.value);
      field.value = "";
      return onMove(move);
    });
  }
  const label = t("Type a move: C2.5, h2e2, 炮二平五", "输入着法：炮二平五、h2e2、6225");
  return <input class="move-field" aria-label={label} placeholder={label} onKeyDown={onKeyDown} />;
}
