import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";

import { startEngine } from "./engine.js";

const send = startEngine({
  read: async (file) => new Uint8Array(await readFile(file)),
  say: (line) => parentPort?.postMessage(line),
  exit: () => process.exit(),
});
parentPort?.on("message", send);
