// A game as the page holds it: deflated JSON, which `data.rs` writes, and the tree made of that.

import { piecesOf, placementOf } from "../../../explain/html/board.js";

/** @typedef {{ score: string, words: string, chances: number, wdl: number[], odds: string }} Standing */
/** @typedef {{ label: string, replaces: boolean, moves: string[], standing?: Standing }} LineData */
/**
 * @typedef {object} Findings
 * @property {Standing} [standing]
 * @property {string} [score]
 * @property {string} [mark]
 * @property {string} [sign]
 * @property {string} [better]
 * @property {string[]} [tags]
 * @property {string[]} [faults]
 * @property {string[]} [remarks]
 * @property {LineData[]} [lines]
 */
/**
 * @typedef {object} GameData
 * @property {string} fen
 * @property {{ parent: number, move: string, text: string, sign?: string, comment?: string, review?: Findings }[]} nodes
 * @property {{ ply?: number, text?: string }} turning
 */
/** @typedef {{ label: string, standing?: Standing, nodes: GameNode[], owner: GameNode }} Line */
/**
 * @typedef {object} GameNode
 * @property {number} index
 * @property {string} move
 * @property {string} text
 * @property {number} number
 * @property {boolean} isRed
 * @property {GameNode | undefined} parent
 * @property {GameNode[]} children
 * @property {Line[]} lines The engine's, which are no part of the record.
 * @property {Line} [line] The one that this move belongs to.
 * @property {string} [sign]
 * @property {string} [comment]
 * @property {Findings} [review]
 */
/** @typedef {{ fen: string, nodes: GameNode[], main: GameNode[], turning: GameData["turning"] }} Game */

/** @type {(packed: string) => Promise<Game>} */
export async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  /** @type {GameData} */
  const data = await new Response(stream).json();
  const [, turn, , , , first] = data.fen.split(" ");

  /** @type {GameNode[]} */
  const nodes = [];
  /** @type {(parent: GameNode | undefined, own: Partial<GameNode>) => GameNode} */
  const add = (parent, own) => {
    // The start counts as the move before the first.
    const isRed = parent ? !parent.isRed : turn === "b";
    const number = parent ? parent.number + Number(isRed) : Number(first) - Number(!isRed);
    const links = { index: nodes.length, parent, children: [], lines: [] };
    nodes.push({ move: "", text: "", ...own, number, isRed, ...links });
    return nodes[nodes.length - 1];
  };
  for (const { parent, ...own } of data.nodes) {
    const node = add(nodes[parent], own);
    node.parent?.children.push(node);
  }
  const main = [nodes[0]];
  for (let at = nodes[0].children[0]; at; at = at.children[0]) main.push(at);

  for (const owner of main) {
    for (const { label, replaces, moves, standing } of owner.review?.lines ?? []) {
      /** @type {Line} */
      const line = { label, standing, nodes: [], owner };
      for (const words of moves) {
        const before = line.nodes.at(-1);
        const [move, text] = [words.slice(0, 4), words.slice(4)];
        const node = add(before ?? (replaces ? owner.parent : owner), { move, text, line });
        before?.children.push(node);
        line.nodes.push(node);
      }
      owner.lines.push(line);
    }
  }
  return { fen: data.fen, nodes, main, turning: data.turning };
}

/** @type {(game: Game, node: GameNode) => string} */
export function fenAt(game, node) {
  const moves = [];
  for (let at = node; at.parent; at = at.parent) moves.push(at.move);
  const pieces = piecesOf(game.fen);
  let quiet = Number(game.fen.split(" ")[4]);
  for (const move of moves.reverse()) {
    const [from, to] = [move.slice(0, 2), move.slice(2)];
    quiet = pieces.has(to) ? 0 : quiet + 1;
    pieces.set(to, pieces.get(from) ?? "").delete(from);
  }
  const number = node.number + Number(!node.isRed);
  return `${placementOf(pieces)} ${node.isRed ? "b" : "w"} - - ${quiet} ${number}`;
}

/**
 * The move of the game from which a side line was entered, or the node itself.
 * @type {(game: Game, node: GameNode) => GameNode}
 */
export function inGame(game, node) {
  if (node.line) return node.line.owner;
  const main = new Set(game.main);
  let at = node;
  while (at.parent && !main.has(at.parent)) at = at.parent;
  return at.parent?.children[0] ?? at;
}
