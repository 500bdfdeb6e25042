import { download, type Platform } from "./platform.js";

export const browser: Platform = {
  read: download,
  startWorker(onMessage, onError) {
    // Bundlers find the worker by this very form.
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => onMessage(data as never);
    worker.onerror = ({ message }) => onError(new Error(message ?? "cannot load Chuhe's worker"));
    return { post: (message) => worker.postMessage(message), close: () => worker.terminate() };
  },
};
