// The worker that holds the board and its engine.

import { judges } from "./judges.js";
import { loadNet, netOf } from "./nets.js";
import { Inbox, run } from "./runtime.js";
import { heldGame, isKept, storage } from "./storage.js";

/**
 * "settled" comes once, when the first net has arrived or failed to.
 * @typedef {{kind: "reply", status: number, body: string}
 *   | {kind: "view", version: number, text: string, isKept: boolean, game: string}
 *   | {kind: "settled"}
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
  tell({ kind: "view", version, text, isKept: isKept(), game: `${heldGame() ?? ""}` });
  const name = netOf(variant);
  if (prefetched.has(name)) return;
  const fetched = net(name).catch(() => {});
  if (prefetched.add(name).size === 1) void fetched.then(() => tell({ kind: "settled" }));
}

/** @type {(status: number, body: string) => void} */
const reply = (status, body) => tell({ kind: "reply", status, body });

/** The game that the tab had before a reload. */
const lastOpen = () => Number.parseInt(self.name);

const inbox = new Inbox();
addEventListener("message", ({ data }) => inbox.post(data));

fetch(new URL("chaturaji.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((binary) =>
    run(binary, "board", inbox, { ...storage, ...judges(binary), lastOpen, net, publish, reply }),
  )
  .catch(reportError);
