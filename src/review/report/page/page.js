// Steps through the games on the page. A `.line` holds a button for each of its moves, and its
// `data-from` says how many moves of the game come before them.

/** @typedef {HTMLElement | SVGElement} Part */
/** @typedef {{ game: Part, line: Part | null, count: number, ply: number }} View */

/** The distance between points, and the board's centre, as the drawing has them. */
const PITCH = 100;
const CENTRE = { file: 4, rank: 4.5 };
const ARROW_TAIL = 28;
const ARROW_HEAD = 42;

/** @type {(within: ParentNode | null, selector: string) => Part[]} */
const all = (within, selector) => (within ? Array.from(within.querySelectorAll(selector)) : []);

/** @type {(within: ParentNode, selector: string) => Part} */
const one = (within, selector) => all(within, selector)[0];

/** @type {(line: Part | null) => Part[]} */
const buttonsOf = (line) => all(line, "[data-move]");

/** @type {(game: Part) => Part[]} */
const scoreOf = (game) => all(game, ".score [data-move]");

const games = all(document, ".game");
const chooser = /** @type {HTMLSelectElement} */ (one(document, "#games"));

/**
 * The note on `ply` is open. If a `line` of that note is followed, `count` of its moves are made.
 * @type {View}
 */
let view = { game: games[0], line: null, count: 0, ply: 0 };

/** @type {(point: string) => { x: number, y: number }} */
function place(point) {
  const file = "abcdefghi".indexOf(point[0]);
  return { x: (file - CENTRE.file) * PITCH, y: (CENTRE.rank - Number(point[1])) * PITCH };
}

/** @type {(part: Part, point: string | undefined) => void} */
function put(part, point) {
  part.classList.toggle("gone", !point);
  if (point) {
    const { x, y } = place(point);
    part.style.transform = `translate(${x}px, ${y}px)`;
  }
}

/** @type {(arrow: Part, move: string | undefined) => void} */
function drawArrow(arrow, move) {
  arrow.classList.toggle("gone", !move);
  if (move) {
    const [from, to] = [place(move), place(move.slice(2))];
    const [across, down] = [to.x - from.x, to.y - from.y];
    const neck = Math.hypot(across, down) - ARROW_HEAD;
    const head = `v-18l${ARROW_HEAD} 26-${ARROW_HEAD} 26v-18`;
    arrow.setAttribute("d", `M${ARROW_TAIL}-8H${neck}${head}H${ARROW_TAIL}z`);
    const angle = Math.atan2(down, across);
    arrow.style.transform = `translate(${from.x}px, ${from.y}px) rotate(${angle}rad)`;
  }
}

/** @type {(game: Part, path: Part[]) => void} */
function drawBoard(game, path) {
  const pieces = all(game, ".piece");
  let points = pieces.map((piece) => piece.dataset.start);
  for (const { dataset } of path) {
    const [from, to] = [dataset.move?.slice(0, 2), dataset.move?.slice(2)];
    points = points.map((point) => (point === to ? undefined : point === from ? to : point));
  }
  for (const [index, piece] of pieces.entries()) put(piece, points[index]);

  const { move, mark, sign, better } = path.at(-1)?.dataset ?? {};
  const badge = one(game, ".badge");
  put(one(game, ".origin"), move?.slice(0, 2));
  put(one(game, ".target"), move?.slice(2));
  badge.setAttribute("class", `badge ${mark ?? ""}`);
  put(badge, mark && move?.slice(2));
  one(badge, "text").textContent = sign ?? "";
  drawArrow(one(game, ".arrow"), better);
}

/** @type {(changes: Partial<View>) => void} */
function show(changes) {
  view = { ...view, line: null, ...changes };
  const { game, line, count } = view;
  const score = scoreOf(game);
  view.ply = Math.max(0, Math.min(view.ply, score.length));
  const before = score.slice(0, line ? Number(line.dataset.from) : view.ply);
  const path = [...before, ...buttonsOf(line).slice(0, count)];
  drawBoard(game, path);

  for (const other of games) other.toggleAttribute("hidden", other !== game);
  for (const [ply, note] of all(game, ".note").entries()) {
    note.toggleAttribute("hidden", ply !== view.ply);
  }
  for (const button of all(game, "[aria-current]")) button.removeAttribute("aria-current");
  const current = score[view.ply - 1];
  for (const button of [current, path.at(-1)]) button?.setAttribute("aria-current", "step");
  one(game, ".cursor")?.setAttribute("transform", `translate(${view.ply})`);
  // Only the score sheet scrolls: the board must stay where it is.
  const top = current instanceof HTMLElement ? current.offsetTop : 0;
  const sheet = one(game, ".score");
  sheet?.scrollTo({ top: top - sheet.clientHeight / 2 });
  chooser.selectedIndex = games.indexOf(game);
}

/** @type {(by: number) => void} */
function step(by) {
  const { line, count, ply } = view;
  if (line) {
    const next = Math.min(count + by, buttonsOf(line).length);
    show(next > 0 ? { line, count: next } : {});
  } else if (by > 0 && scoreOf(view.game).length === 0) {
    show({ line: one(view.game, ".line"), count: 1 });
  } else {
    show({ ply: ply + by });
  }
}

function showNextFault() {
  const faults = scoreOf(view.game).flatMap((it, index) => (it.dataset.better ? [index + 1] : []));
  show({ ply: faults.find((ply) => ply > view.ply) ?? faults[0] ?? view.ply });
}

/** @type {Record<string, () => void>} */
const ACTIONS = {
  first: () => show({ ply: 0 }),
  back: () => step(-1),
  forward: () => step(1),
  last: () => show({ ply: Infinity }),
  leave: () => show({}),
  fault: showNextFault,
  flip: () => document.body.classList.toggle("flipped"),
  letters: () => document.body.classList.toggle("lettered"),
};

/** @type {Record<string, () => void>} */
const KEYS = {
  home: ACTIONS.first,
  arrowleft: ACTIONS.back,
  arrowright: ACTIONS.forward,
  end: ACTIONS.last,
  escape: ACTIONS.leave,
  n: ACTIONS.fault,
  f: ACTIONS.flip,
  l: ACTIONS.letters,
};

/** @type {(button: Part) => void} */
function press(button) {
  const line = /** @type {Part | null} */ (button.closest(".line"));
  const count = buttonsOf(line).indexOf(button) + 1;
  const { action, jump } = button.dataset;
  if (action) ACTIONS[action]();
  else if (jump) show({ ply: Number(jump) });
  else show(line?.matches(".score") ? { ply: count } : { line, count });
  one(view.game, ".board").scrollIntoView({ block: "nearest", behavior: "smooth" });
}

/** @type {(event: PointerEvent) => void} */
function scrub(event) {
  const graph = event.target instanceof Element && event.target.closest(".graph");
  if (graph && event.buttons > 0) {
    const { left, width } = graph.getBoundingClientRect();
    show({ ply: Math.round(((event.clientX - left) / width) * scoreOf(view.game).length) });
  }
}

/** An address that ends in `#35` opens at that ply, and `#35-2` does so in the second game. */
function showAddress() {
  const [ply, number] = location.hash.slice(1).split("-");
  show({ game: games[Number(number) - 1] ?? games[0], ply: Number.parseInt(ply, 10) || 0 });
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (button) press(button);
});
document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  if (action && !event.ctrlKey && !event.altKey && !event.metaKey) {
    event.preventDefault();
    action();
  }
});
document.addEventListener("pointerdown", scrub);
document.addEventListener("pointermove", scrub);
window.addEventListener("hashchange", showAddress);
chooser.addEventListener("change", () => show({ game: games[chooser.selectedIndex], ply: 0 }));

for (const [index, game] of games.entries()) {
  chooser.add(new Option(`${index + 1}. ${one(game, "h1").textContent}`));
}
chooser.hidden = games.length < 2;
document.body.classList.add("scripted");
showAddress();
