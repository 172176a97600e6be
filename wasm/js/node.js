// Under Node, a worker thread with the face of a Web Worker.

/** @import { Engine } from "./index.js" */
import { Worker } from "node:worker_threads";

/** @returns {Engine} */
export function createEngine() {
  const worker = new Worker(new URL("node-worker.js", import.meta.url), { execArgv: [] });
  /** @type {Engine} */
  const engine = {
    onmessage: null,
    onerror: null,
    postMessage: (line) => worker.postMessage(line),
    terminate: () => void worker.terminate(),
  };
  worker.on("message", (data) => engine.onmessage?.({ data }));
  worker.on("error", (error) => {
    if (!engine.onerror) throw error;
    engine.onerror(error);
  });
  return engine;
}
