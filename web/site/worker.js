// The worker that holds the board and its engine.

import { loadNet } from "./nets.js";
import { Inbox, run } from "./runtime.js";
import { storage } from "./storage.js";

/**
 * @typedef {{kind: "reply", status: number, body: string}
 *   | {kind: "view", version: number, text: string}
 *   | {kind: "progress", label: string, share: number}} FromWorker
 */

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

/** @param {string} name */
const net = (name) =>
  loadNet(name, (share) => tell({ kind: "progress", label: "Fetching the engine's net", share }));

/** The nets that were fetched ahead of need. If that fails, the engine tries again and tells. */
const prefetched = new Set();

/** @param {string} text */
function publish(text) {
  const { version, variant } = JSON.parse(text);
  tell({ kind: "view", version, text });
  const name = variant === "modern" ? "modern" : "default";
  if (!prefetched.has(name)) net(name).catch(() => {});
  prefetched.add(name);
}

/** @type {(status: number, body: string) => void} */
const reply = (status, body) => tell({ kind: "reply", status, body });

const inbox = new Inbox();
addEventListener("message", ({ data }) => inbox.post(data));

fetch(new URL("chaturaji.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((binary) => run(binary, "board", inbox, { ...storage, net, publish, reply }))
  .catch(reportError);
