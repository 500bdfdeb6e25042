// Searches the positions of `chuhe bench` here and in an executable, in turn: npm run bench -- PATH

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Board, Engine } from "./dist/node.js";

const fens = readFileSync("../../src/search/bench.fen", "utf8").trim().split("\n");
const engine = await Engine.create({ useTables: false });
/** @type {number[]} */
const ratios = [];
for (let round = 0; round < 11; round++) {
  let [nodes, time] = [0, 0];
  for (const board of fens.map((fen) => new Board(fen))) {
    await engine.forget();
    const start = performance.now();
    nodes += (await engine.search(board, { depth: 13 })).nodes;
    time += performance.now() - start;
  }
  const output = execFileSync(process.argv[2], ["bench"], { encoding: "utf8", stdio: "pipe" });
  const [native, speed] = /\d+ nodes (\d+) nps/.exec(output) ?? [];
  const own = Math.round((1000 * nodes) / time);
  ratios.push(own / Number(speed));
  console.log(`WebAssembly: ${nodes} nodes ${own} nps; executable: ${native}`);
}
console.log(`Median: ${Math.round(100 * ratios.sort()[5])}% of the executable's speed`);
engine.close();
