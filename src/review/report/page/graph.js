// Red's chances from move to move. A ply is one unit wide, and a level game runs along zero.

import { svg } from "../../../explain/html/dom.js";

/** @typedef {{ chances?: number, mark?: string }} GraphPoint */

/** A tap this near a dot, in pixels, means the dot. */
const SNAP = { mouse: 9, touch: 18 };

/**
 * @param {GraphPoint[]} points One for the start, and one for each ply.
 * @param {string} label
 * @param {(ply: number) => void} choose
 */
export function drawGraph(points, label, choose) {
  const plies = points.length - 1;
  const height = (/** @type {number} */ ply) => (50 - 100 * (points[ply].chances ?? 0)).toFixed(1);
  let [area, curve] = ["", ""];
  // Moves that were not analysed leave gaps.
  const isKnown = (/** @type {number} */ ply) => points[ply]?.chances !== undefined;
  for (const ply of [...points.keys()].filter(isKnown)) {
    const begins = !isKnown(ply - 1);
    curve += `${begins ? "M" : "L"}${ply} ${height(ply)}`;
    area += `${begins ? `M${ply} 0` : ""}L${ply} ${height(ply)}${isKnown(ply + 1) ? "" : "V0z"}`;
  }
  // An inner picture cuts the area off at the level line.
  const half = (/** @type {string} */ side, /** @type {number} */ y) => {
    const box = { y, width: plies, height: 50, viewBox: `0 ${y} ${plies} 50` };
    const path = svg("path", { class: `area ${side}`, d: area });
    return svg("svg", { ...box, preserveAspectRatio: "none" }, path);
  };
  const marked = [...points.keys()].filter((ply) => points[ply].mark);
  const dots = marked.flatMap((ply) =>
    ["halo", `dot ${points[ply].mark}`].map((name) =>
      svg("path", { class: name, d: `M${ply} ${height(ply)}h0`, "data-ply": ply }),
    ),
  );
  const cursor = svg("path", { class: "cursor", d: "M0-54V54" });
  const level = svg("path", { class: "level", d: `M0 0H${plies}` });
  const frame = { viewBox: `0 -54 ${plies} 108`, preserveAspectRatio: "none" };
  const element = svg(
    "svg",
    { class: "graph", ...frame, role: "img", "aria-label": label },
    ...[half("red", -50), half("black", 0), level, svg("path", { class: "curve", d: curve })],
    cursor,
    ...dots,
  );

  /** @type {(event: MouseEvent, snap: number) => void} */
  const chooseAt = ({ clientX }, snap) => {
    const matrix = /** @type {SVGGraphicsElement} */ (level).getScreenCTM();
    if (!matrix) return;
    const exact = (clientX - matrix.e) / matrix.a;
    const near = marked.filter((ply) => Math.abs(ply - exact) * matrix.a <= snap);
    near.sort((one, other) => Math.abs(one - exact) - Math.abs(other - exact));
    choose(near[0] ?? Math.max(0, Math.min(plies, Math.round(exact))));
  };
  let isTouch = false;
  element.addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType !== "mouse";
  });
  // A finger that scrolls makes no click, so only a mouse may drag.
  element.addEventListener("click", (event) => chooseAt(event, isTouch ? SNAP.touch : SNAP.mouse));
  element.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) chooseAt(event, 0);
  });
  const point = (/** @type {number} */ ply) =>
    cursor.setAttribute("transform", `translate(${ply})`);
  return { element, point };
}
