// Builds dist/. It needs Rust with the target wasm32-unknown-unknown.

import { execSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

/** @type {(command: string) => void} */
const run = (command) => {
  // Standard output is for `npm pack`.
  execSync(command, { stdio: ["ignore", 2, 2] });
};
const CARGO = "--locked --target-dir ../../target/wasm";
const MODULE = "../../target/wasm/wasm32-unknown-unknown/release/chuhe_wasm.wasm";

run(`cargo build ${CARGO} --release --target wasm32-unknown-unknown`);
rmSync("dist", { recursive: true, force: true });
run(`cargo run ${CARGO} --profile tool -p chuhe-bindgen --features run -- ${MODULE} dist/wasm`);
// Many static hosts do not compress WebAssembly themselves. The net shrinks further if the low
// bytes of each bank are given by how they differ from the first bank's. `src/module.ts` undoes that.
const [wasm, net] = ["dist/wasm/chuhe_bg.wasm", "../../nets/chuhe.nnue"].map((it) =>
  readFileSync(it),
);
const start = wasm.indexOf(net);
if (start < 0) throw new Error("the net is not in the module");
const [HEADER_BYTES, INPUTS] = [17, 692];
const [bank, banks] = [(INPUTS + 1) * net.readUInt16LE(12), net.readUInt16LE(10) / INPUTS];
const first = start + HEADER_BYTES;
for (let at = bank; at < banks * bank; at++) wasm[first + at] -= wasm[first + (at % bank)];
const range = Buffer.from(Uint32Array.of(first, bank, banks).buffer);
writeFileSync("dist/chuhe.wasm.zlib", deflateSync(Buffer.concat([range, wasm]), { level: 9 }));
rmSync("dist/wasm/chuhe_bg.wasm");
rmSync("dist/wasm/chuhe_bg.wasm.d.ts");
copyFileSync("../../tables/built-in.pack", "dist/tables.pack");
copyFileSync("../../puzzles/built-in.tsv", "dist/puzzles.tsv");
copyFileSync("../../LICENSE", "dist/LICENSE");
// The development server of Vite 6 and 7 moves a package's code away from its files, unless the
// entry has this extension.
writeFileSync("dist/unbundled.jsx", 'export * from "./browser.js";\n');
run("npm exec -- tsc");
