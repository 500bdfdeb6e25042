export { Board } from "./board.js";
export { init } from "./core.js";
export * from "./engine.js";
export * from "./game.js";
export * from "./puzzles.js";
export type * from "./types.js";
export { UciEngine } from "./uci.js";
