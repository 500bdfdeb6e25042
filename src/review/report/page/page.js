// Shows one game of the page at a time, in the one viewer, and keeps the address up to date.

import { Board } from "../../../explain/html/board.js";
import { fenAt, inGame, unpack } from "./game.js";
import { drawGraph } from "./graph.js";
import { MoveList } from "./moves.js";
import { noteOn } from "./note.js";

/** @typedef {import("./game.js").GameNode} PageNode */

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const one = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

const articles = [...document.querySelectorAll("article")];
const chooser = /** @type {HTMLSelectElement} */ (one("#games"));
const viewer = one("#viewer");
const fenField = /** @type {HTMLInputElement} */ (one(".share input"));
/** @type {Record<string, string>} */
const words = JSON.parse(viewer.dataset.words ?? "");
const board = new Board(
  /** @type {import("../../../explain/html/board.js").Coordinates} */ (viewer.dataset.coordinates),
  words.board,
);
const list = new MoveList(words.variations, (it) => show(/** @type {PageNode} */ (it)));

/**
 * @type {{
 *   index: number,
 *   game: import("./game.js").Game,
 *   node: PageNode,
 *   graph?: ReturnType<typeof drawGraph>,
 * } | undefined}
 */
let view;
let latestRequest = 0;

/** `#35` is ply 35, `#35-2` that ply in the second game, and `#35-2-80` a side line there. */
function address() {
  if (!view) return "";
  const { index, game, node } = view;
  const home = inGame(game, node);
  const rest = home !== node ? [index + 1, node.index] : index > 0 ? [index + 1] : [];
  return `#${[game.main.indexOf(home), ...rest].join("-")}`;
}

/** @type {(node: PageNode | undefined) => void} */
function show(node) {
  if (!view || !node) return;
  view.node = node;
  const [{ game }, { review }] = [view, node];
  const home = inGame(game, node);
  fenField.value = fenAt(game, node);
  board.show({
    fen: fenField.value,
    last: node.move,
    badge: review?.mark && review.sign ? { sign: review.sign, kind: review.mark } : undefined,
    arrows: review?.better ? [{ move: review.better }] : [],
  });
  one(".note").replaceChildren(...noteOn(game, node, words, showWithNote));
  list.mark(node.line ? home : node);
  view.graph?.point(game.main.indexOf(home));
  try {
    history.replaceState(null, "", address());
  } catch {
    // Safari refuses more than a hundred changes in half a minute, as when a key is held down.
  }
}

/**
 * On a phone, also brings the start of the note out from under the board, or up from below.
 * @type {(node: PageNode | undefined) => void}
 */
function showWithNote(node) {
  show(node);
  const box = (/** @type {string} */ selector) => one(selector).getBoundingClientRect();
  const [note, controls] = [".note", ".controls"].map(box);
  const isBelow = note.left < controls.right;
  const top = viewer.getBoundingClientRect().top;
  if (isBelow && (top < 0 || Math.max(note.bottom, box(".board").bottom) > innerHeight))
    scrollBy({ top });
}

/** @type {(index: number, ply?: number, nodeIndex?: number) => Promise<void>} */
async function open(index, ply = 0, nodeIndex = -1) {
  const request = ++latestRequest;
  const game = await unpack(articles[index].dataset.game ?? "");
  if (request !== latestRequest) return;
  for (const article of articles) article.hidden = article !== articles[index];
  one("header", articles[index]).after(viewer);
  viewer.hidden = false;
  document.title = one("h1", articles[index]).textContent ?? "";
  chooser.selectedIndex = index;

  const points = game.main.map(({ review }) => ({ ...review, ...review?.standing }));
  const choose = (/** @type {number} */ chosen) => show(game.main[chosen]);
  view?.graph?.element.remove();
  const graph = points.length > 1 ? drawGraph(points, words.graph, choose) : undefined;
  if (graph) list.element.before(graph.element);
  list.draw(game.nodes[0]);
  view = { index, game, graph, node: game.nodes[0] };
  show(game.nodes[nodeIndex] ?? game.main[Math.min(ply, game.main.length - 1)]);
}

function openAddress() {
  const [ply, number, nodeIndex] = location.hash.slice(1).split("-").map(Number);
  open(articles[number - 1] ? number - 1 : 0, Math.trunc(ply) || 0, nodeIndex);
}

/** @type {(node: PageNode, by: number) => PageNode | undefined} */
const sibling = (node, by) =>
  node.line ? undefined : node.parent?.children[node.parent.children.indexOf(node) + by];

/** @type {Record<string, (game: import("./game.js").Game, node: PageNode) => PageNode | undefined>} */
const STEPS = {
  first: (game) => game.main[0],
  back: (_, node) => node.parent,
  forward: (game, node) =>
    node.children[0] ?? (game.main.length === 1 ? node.lines[0]?.nodes[0] : undefined),
  last: (game) => game.main.at(-1),
  leave: inGame,
  above: (_, node) => sibling(node, -1),
  below: (_, node) => sibling(node, 1),
  fault: (game, node) => {
    const later = game.main.slice(game.main.indexOf(inGame(game, node)) + 1);
    return [...later, ...game.main].find((it) => it.review?.better);
  },
};

/** @type {Record<string, string>} */
const KEYS = {
  home: "first",
  arrowleft: "back",
  arrowright: "forward",
  end: "last",
  escape: "leave",
  v: "below",
  b: "above",
  n: "fault",
  f: "flipped",
  l: "lettered",
};

/** @type {(action: string) => void} */
function act(action) {
  if (!STEPS[action]) document.body.classList.toggle(action);
  else if (view) showWithNote(STEPS[action](view.game, view.node));
}

/** @type {(button: HTMLElement) => Promise<void>} */
async function copy(button) {
  const link = new URL(address(), location.href).href;
  const label = button.dataset.label ?? button.textContent ?? "";
  button.dataset.label = label;
  fenField.value = button.dataset.copy === "link" || !view ? link : fenAt(view.game, view.node);
  // Where the clipboard is closed to pages, the text is at least ready to be copied by hand.
  fenField.select();
  await navigator.clipboard?.writeText(fenField.value).then(
    () => {
      button.textContent = words.copied;
      setTimeout(() => button.replaceChildren(label), 1500);
    },
    () => {},
  );
}

viewer.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button?.dataset.action) act(button.dataset.action);
  if (button?.dataset.copy) copy(button);
});
document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  if (action && !event.ctrlKey && !event.altKey && !event.metaKey) {
    event.preventDefault();
    act(action);
  }
});
window.addEventListener("hashchange", openAddress);
chooser.addEventListener("change", () => open(chooser.selectedIndex));

const hasFiles = new Set(articles.map((it) => it.dataset.file)).size > 1;
for (const { dataset } of articles) {
  chooser.add(new Option(`${hasFiles ? `${dataset.file} ` : ""}${dataset.label}`));
}
chooser.hidden = articles.length < 2;
one(".table").prepend(board.element);
one(".note").before(list.element);
openAddress();
