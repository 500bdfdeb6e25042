import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  Attempt,
  Board,
  Engine,
  Game,
  loadChapters,
  readEntries,
  readGames,
  UciEngine,
} from "chuhe";

const engine = await Engine.create();
const text = (path) => readFileSync(path, "utf8");

test("the examples of the READMEs run, and the process then ends", () => {
  const outputs = ["README.md", "../../README.md"].map((readme) => {
    const input = [...text(readme).matchAll(/```js\n(.*?)```/gs)].map((it) => it[1]).join("");
    return execFileSync(process.execPath, ["--input-type=module"], { input, encoding: "utf8" });
  });
  assert.match(outputs[0], /perpetual-check.*mate in 3.*blunder.*bestmove/s);
  assert.match(outputs[1], /\S/);
});

test("it counts the nodes of the executable", async () => {
  const bare = await Engine.create({ useTables: false });
  let nodes = 0;
  for (const fen of text("../../src/search/bench.fen").trim().split("\n")) {
    await bare.forget();
    nodes += (await bare.search(new Board(fen), { depth: 13 })).nodes;
  }
  assert.equal(nodes, Number(text("../../engine-tests/cases/bench-nodes.txt")));
});

test("the download is at most the compressed net and 1 MB", () => {
  const SCRIPTS = 60_000;
  const net = gzipSync(readFileSync("../../nets/chuhe.nnue")).length;
  assert(statSync("dist/chuhe.wasm.zlib").size + SCRIPTS <= net + 1_000_000);
});

test("bad input names its cause, and changes nothing", async () => {
  assert.throws(() => new Board("9/9/9/9/9/9/9/9/9/4K4 w"), /king/);
  assert.throws(() => new Board(undefined, { rules: "western" }), /rules cannot be/);
  const board = new Board(undefined, { language: "zh" });
  assert.throws(() => board.play("h2e2", "b9d8"), /蹩马腿/);
  assert.deepEqual(board.moves, []);
  await assert.rejects(engine.search(board, { depth: Number.NaN }), /depth cannot be/);
  await assert.rejects(engine.search(board, { movetime: 50 }), /movetime/);
  await assert.rejects(Engine.create({ hash: 1e7 }));
  assert.throws(() => readGames("1. h2e2 a9a5"), /a9a5/);
  assert.equal(readEntries("1. h2e2 a9a5")[0].game.mainLine().length, 1);
});

test("a tree survives its file, with tags of any name", () => {
  const pgn = '[my_tag "许"]\n1. h2e2! {好} h9g7 (1... h7e7 2. h0g2 (2. b0c2)) 1-0';
  const [game] = readGames(pgn);
  assert.deepEqual([...game.tags], [["my_tag", "许"]]);
  assert.deepEqual(readGames(game.write("pgn").bytes)[0].toJSON(), game.toJSON());
  assert.match(game.write("xqf").warnings[0], /my_tag/);
  game.root.play("炮二平五").play("h7e7").play("b0c2").promote();
  assert.deepEqual(Game.fromJSON(game.toJSON()).board().moves, ["h2e2", "h7e7", "b0c2"]);
});

test("a stop ends each kind of job with what it has", async () => {
  const onProgress = () => engine.stop();
  assert((await engine.search(new Board(), { onProgress })).move);
  const long = Game.fromBoard(new Board().play(..."e0e1 e9e8 e1e2 e8e7 a0a1 a9a8".split(" ")));
  const review = await engine.review(long, { nodes: 1e9, signal: AbortSignal.timeout(100) });
  assert.equal(review.complete, false);
  const signal = AbortSignal.abort();
  assert.equal((await engine.solve(new Board(), { nodes: 1e12, signal })).status, "unknown");
});

test("the deepest proof fits the stack", async () => {
  const bare = await Engine.create({ useTables: false });
  const drawn = new Board("2bak1b2/4a4/9/9/9/9/9/9/9/R2K5 w", { moveLimit: 0 });
  assert.equal((await bare.solve(drawn, { nodes: 3e6 })).status, "unknown");
});

test("a puzzle refuses a wrong move, and is solved by its hints", async () => {
  const attempt = new Attempt((await loadChapters()).at(-2).puzzles[0]);
  const wrong = attempt.board.legalMoves().find((move) => move !== attempt.solution[0]);
  assert.equal((await attempt.answer(engine, wrong)).verdict, "wrong");
  let last;
  while (attempt.solution.length > 0) last = await attempt.answer(engine, attempt.solution[0]);
  assert.equal(last.verdict, "solved");
});

test("UCI answers each go once, and not before its time", async () => {
  const [uci, lines] = [new UciEngine(), []];
  const exchange = (commands, last) =>
    new Promise((resolve) => {
      uci.onmessage = ({ data }) => lines.push(data) && last.test(data) && resolve(data);
      uci.postMessage(commands);
    });
  const answers = () => lines.filter((line) => line.startsWith("bestmove")).length;
  await exchange("uci", /^uciok/);
  await exchange("position startpos\ngo infinite", /^info depth 5/);
  await exchange("isready", /^readyok/);
  assert.equal(answers(), 0);
  await exchange("stop", /^bestmove/);

  // This search ends by itself, and its answer must wait.
  await exchange("position fen 3k5/9/9/9/9/9/9/R8/1R7/4K4 w\ngo ponder depth 2", /^info depth 2/);
  await exchange("isready", /^readyok/);
  assert.equal(answers(), 1);
  await exchange("ponderhit", /^bestmove/);
  await exchange("position startpos\ngo ponder movetime 50", /^info depth 5/);
  await exchange("ponderhit", /^bestmove/);
  await exchange("position fen 3a1k3/9/b2a5/9/2b6/9/9/9/9/1R1K5 w\ngo depth 3", /^bestmove/);
  assert.equal(answers(), 4);
  assert(lines.some((line) => line.includes("by the endgame tables")));
  uci.postMessage("quit");
});
