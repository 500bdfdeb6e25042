import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";
import { serve } from "./serve.js";

parentPort?.on(
  "message",
  serve(readFile, (message) => parentPort?.postMessage(message)),
);
