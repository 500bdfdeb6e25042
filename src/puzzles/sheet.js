// Draws the diagrams of a sheet of puzzles.

import { Board } from "../explain/html/board.js";

const coordinates = /** @type {import("../explain/html/board.js").Coordinates} */ (
  document.querySelector("main")?.dataset.coordinates
);
for (const figure of document.querySelectorAll("figure")) {
  const fen = figure.dataset.fen ?? "";
  const board = new Board(coordinates, fen);
  board.show({ fen });
  figure.prepend(board.element);
}
