// The move list of the review page, for a game of the npm package.

import { Board, type Game, type GameNode } from "chuhe";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { MoveList, type MoveNode } from "../../../src/review/report/page/moves.js";
import { t, wording } from "../settings";

const SIGNS = [undefined, "!", "?", "!!", "??", "!?", "?!"];

interface Props {
  game: Game;
  /** The list is drawn again when this changes. */
  version: unknown;
  current?: GameNode;
  onChoose?: (node: GameNode) => void;
  reviewOf?: (node: GameNode) => MoveNode["review"];
}

export function Moves({ game, version, current, onChoose, reviewOf }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const settings = wording.value;
  const texts = useMemo(() => new WeakMap<GameNode, string>(), [settings]);
  const { list, rows } = useMemo(() => {
    const rows = new Map<GameNode, MoveNode>();
    const waiting = [game.root];
    for (const node of waiting) {
      const [, turn, , , , number] = (node.parent ?? node).fen.split(" ");
      if (node.parent && node.move && !texts.has(node)) {
        texts.set(node, new Board(node.parent.fen, settings).write(node.move));
      }
      const row: MoveNode = {
        text: texts.get(node) ?? "",
        number: Number(number),
        isRed: turn === "w",
        parent: node.parent ? rows.get(node.parent) : undefined,
        children: [],
        sign: node.nags.map((nag) => SIGNS[nag]).find(Boolean),
        comment: node.comment,
        review: reviewOf?.(node),
      };
      row.parent?.children.push(row);
      rows.set(node, row);
      waiting.push(...node.children);
    }
    const choose = (row: MoveNode): void =>
      onChoose?.(waiting.find((it) => rows.get(it) === row) ?? game.root);
    const list = new MoveList(t("Variations", "变着"), choose);
    list.draw(rows.get(game.root) as MoveNode);
    return { list, rows };
  }, [game, version, settings]);

  useLayoutEffect(() => {
    const top = frame.current?.firstElementChild?.scrollTop;
    frame.current?.replaceChildren(list.element);
    list.element.scrollTo({ top });
  }, [list]);
  useLayoutEffect(() => list.mark(current && rows.get(current)), [list, current]);
  return <div ref={frame} class="card moves" />;
}
