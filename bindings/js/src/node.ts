import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { platform } from "./platform.js";

platform.read = (url) => readFile(url);
platform.startWorker = (onMessage, onError) => {
  // Flags such as --input-type concern only the main program.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  worker.on("message", (message) => onMessage(message as never)).on("error", onError);
  return {
    post: (message) => worker.postMessage(message),
    close: () => void worker.terminate(),
    keepAlive: (isWanted) => (isWanted ? worker.ref() : worker.unref()),
  };
};

export * from "./api.js";
