// The board as SVG. A point is 100 units from the next, and the centre of the board is the origin.
// It knows where pieces stand, and nothing of how they move.

import { svg } from "./dom.js";

/** @typedef {"letters" | "digits" | "numerals"} Coordinates */
/**
 * @typedef {object} BoardView
 * @property {string} fen
 * @property {string} [last] The move that led here, such as `h2e2`.
 * @property {{ sign: string, kind: string }} [badge] A mark on that move.
 * @property {{ move: string, weight?: number }[]} [arrows]
 * @property {string} [selected] The point of a piece that is about to move.
 * @property {string[]} [targets] Where it can go.
 * @property {string} [cursor] The point that the keyboard is on.
 * @property {string} [check] The point of a king in check.
 */

const FILES = "abcdefghi";
const PITCH = 100;
const FEN_LETTERS = "KABNRCPkabnrcp";
const FACES = "帥仕相馬車炮兵將士象馬車砲卒";
const LETTERS = "KAEHRCP";
const PALACES = "M-100-450l200 200m0-200l-200 200M-100 450l200-200m0 200l-200-200";
const START_MARKS = "b2 h2 a3 c3 e3 g3 i3 b7 h7 a6 c6 e6 g6 i6".split(" ");
/** From the outermost lines to the coordinates. */
const MARGIN = 68;

/**
 * The FEN letter on each occupied point.
 * @type {(fen: string) => Map<string, string>}
 */
export function piecesOf(fen) {
  const pieces = new Map();
  for (const [row, text] of fen.split(" ")[0].split("/").entries()) {
    const cells = text.replace(/\d/g, (count) => ".".repeat(Number(count)));
    for (const [file, letter] of [...cells].entries()) {
      if (letter !== ".") pieces.set(`${FILES[file]}${9 - row}`, letter);
    }
  }
  return pieces;
}

/**
 * The first field of a FEN.
 * @type {(pieces: Map<string, string>) => string}
 */
export function placementOf(pieces) {
  const rows = [..."9876543210"].map((rank) =>
    [...FILES].map((file) => pieces.get(file + rank) ?? ".").join(""),
  );
  return rows.join("/").replace(/\.+/g, (run) => String(run.length));
}

/** @type {(point: string) => { x: number, y: number }} */
const place = (point) => ({
  x: (FILES.indexOf(point[0]) - 4) * PITCH,
  y: (4.5 - Number(point[1])) * PITCH,
});

/** @type {(part: SVGElement, point: string) => SVGElement} */
function put(part, point) {
  const { x, y } = place(point);
  part.style.transform = `translate(${x}px, ${y}px)`;
  part.dataset.point = point;
  return part;
}

function grid() {
  let path = PALACES;
  for (let y = -450; y <= 450; y += PITCH) path += `M-400 ${y}H400`;
  for (let x = -400; x <= 400; x += PITCH) {
    // Only the edges cross the river.
    const bank = Math.abs(x) === 400 ? 0 : PITCH / 2;
    path += `M${x}-450V-${bank}M${x} ${bank}V450`;
  }
  for (const { x, y } of START_MARKS.map(place)) {
    for (const across of [-1, 1].filter((side) => Math.abs(x + side) < 400)) {
      for (const down of [-1, 1]) {
        path += `M${x + across * 24} ${y + down * 8}H${x + across * 8}v${down * 16}`;
      }
    }
  }
  return path;
}

/**
 * Text that stays upright when the board is turned round.
 * @type {(x: number, y: number, text: string) => SVGElement}
 */
const textAt = (x, y, text) =>
  svg("g", { transform: `translate(${x} ${y})` }, svg("text", { class: "upright" }, text));

/** @type {(kind: Coordinates) => SVGElement[]} */
function edgeLabels(kind) {
  const [top, bottom] = {
    letters: [FILES, FILES],
    digits: ["123456789", "987654321"],
    numerals: ["123456789", "九八七六五四三二一"],
  }[kind];
  const files = [...FILES].flatMap((file, index) => {
    const { x } = place(`${file}0`);
    return [textAt(x, -450 - MARGIN, top[index]), textAt(x, 450 + MARGIN, bottom[index])];
  });
  const ranks = [...(kind === "letters" ? "0123456789" : "")].flatMap((rank) =>
    [-1, 1].map((side) => textAt(side * (400 + MARGIN), place(`a${rank}`).y, rank)),
  );
  return [...files, ...ranks];
}

/**
 * A piece, by its FEN letter, around the origin.
 * @type {(letter: string) => SVGElement}
 */
export function disc(letter) {
  const index = FEN_LETTERS.indexOf(letter);
  const side = index < LETTERS.length ? "red" : "black";
  const parts = [
    svg("circle", { class: "shadow", cy: 4, r: 45 }),
    svg("circle", { class: "disc", r: 44 }),
    svg("circle", { class: "ring", r: 36 }),
    svg("text", { class: "face", lang: "zh-Hant" }, FACES[index]),
    svg("text", { class: "letter" }, LETTERS[index % LETTERS.length]),
  ];
  const upright = svg("g", { class: "upright" }, ...parts);
  return svg("g", { class: `piece ${side}`, "data-piece": letter }, upright);
}

/** @type {(arrow: { move: string, weight?: number }) => SVGElement} */
function arrowOf({ move, weight = 1 }) {
  const [from, to] = [place(move), place(move.slice(2))];
  const [across, down] = [to.x - from.x, to.y - from.y];
  const d = `M28-8H${Math.hypot(across, down) - 42}v-18l42 26-42 26v-18H28z`;
  const angle = (Math.atan2(down, across) * 180) / Math.PI;
  const transform = `translate(${from.x} ${from.y}) rotate(${angle})`;
  return svg("path", { class: "arrow", d, transform, opacity: weight, "data-move": move });
}

export class Board {
  #below = svg("g");
  #pieces = svg("g");
  #above = svg("g");

  /**
   * @param {Coordinates} coordinates
   * @param {string} label
   */
  constructor(coordinates, label) {
    const river = [textAt(-200, 0, "楚\u3000河"), textAt(200, 0, "漢\u3000界")];
    this.element = svg(
      "svg",
      { class: "board", viewBox: "-490 -540 980 1080", role: "img", "aria-label": label },
      svg("rect", { class: "frame", x: -410, y: -460, width: 820, height: 920 }),
      svg("path", { class: "grid", d: grid() }),
      svg("g", { class: "river", lang: "zh-Hant" }, ...river),
      svg("g", { class: "coordinates" }, ...edgeLabels(coordinates)),
      this.#below,
      this.#pieces,
      this.#above,
    );
  }

  /** @param {BoardView} view */
  show({ fen, last, badge, arrows = [], selected, targets = [], cursor, check }) {
    this.#place(piecesOf(fen));
    /** @type {(name: string, r: number, point: string | undefined) => SVGElement[]} */
    const circle = (name, r, point) =>
      point ? [put(svg("circle", { class: name, r }), point)] : [];
    this.#below.replaceChildren(
      ...circle("origin", 15, last?.slice(0, 2)),
      ...circle("target", 52, last?.slice(2)),
      ...circle("check", 56, check),
      ...circle("selected", 54, selected),
    );
    this.#above.replaceChildren(
      ...arrows.map(arrowOf),
      ...targets.flatMap((point) => circle("reach", 14, point)),
      ...circle("focus", 48, cursor),
    );
    if (badge && last) {
      const parts = [
        svg("circle", { cx: 34, cy: -34, r: 22 }),
        svg("text", { x: 34, y: -34 }, badge.sign),
      ];
      const upright = svg("g", { class: "upright" }, ...parts);
      this.#above.append(put(svg("g", { class: `badge ${badge.kind}` }, upright), last.slice(2)));
    }
  }

  /**
   * The point under a pointer, if it is on the board.
   * @param {{ clientX: number, clientY: number }} pointer
   */
  pointAt(pointer) {
    const { x, y } = this.#placeOf(pointer);
    const [file, rank] = [Math.round(4 + x / PITCH), Math.round(4.5 - y / PITCH)];
    return FILES[file] && rank >= 0 && rank <= 9 ? FILES[file] + Math.abs(rank) : undefined;
  }

  /**
   * Draws the piece of `point` under a pointer, or without one puts it back.
   * @param {string} point
   * @param {{ clientX: number, clientY: number }} [pointer]
   */
  drag(point, pointer) {
    const piece = this.#pieces.querySelector(`[data-point="${point}"]`);
    if (!(piece instanceof SVGElement)) return;
    piece.classList.toggle("dragged", pointer !== undefined);
    put(piece, point);
    if (!pointer) return;
    const { x, y } = this.#placeOf(pointer);
    piece.style.transform = `translate(${x}px, ${y}px)`;
    if (piece.nextSibling) this.#pieces.append(piece);
  }

  /** @type {(pointer: { clientX: number, clientY: number }) => { x: number, y: number }} */
  #placeOf({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const scale = (this.element.closest(".flipped") ? -980 : 980) / width;
    return { x: scale * (clientX - left - width / 2), y: scale * (clientY - top - height / 2) };
  }

  /**
   * Keeps the elements of the pieces that remain, so that one that has moved glides.
   * @param {Map<string, string>} wanted
   */
  #place(wanted) {
    const parts = /** @type {SVGElement[]} */ ([...this.#pieces.children]);
    const stays = (/** @type {SVGElement} */ { dataset: { point = "", piece } }) =>
      wanted.get(point) === piece && wanted.delete(point);
    for (const part of parts.filter((it) => !stays(it))) {
      const [point] = [...wanted].find(([, letter]) => letter === part.dataset.piece) ?? [];
      if (point && wanted.delete(point)) put(part, point);
      else part.remove();
    }
    for (const [point, letter] of wanted) this.#pieces.append(put(disc(letter), point));
  }
}
