// The engine behind messages, in a browser's worker or in one of Node.

import { Inbox, run } from "./runtime.js";

/**
 * Starts the engine, and gives the way to send it lines.
 * @param {object} host
 * @param {(file: URL) => Promise<Uint8Array<ArrayBuffer>>} host.read
 * @param {(line: string) => void} host.say
 * @param {() => void} host.exit
 * @returns {(message: unknown) => void}
 */
export function startEngine({ read, say, exit }) {
  const inbox = new Inbox();
  /** @param {string} name */
  const load = (name) =>
    read(new URL(name, import.meta.url)).catch((/** @type {Error} */ cause) => {
      throw new Error(`cannot load ${name}: ${cause.message}`);
    });
  const calls = {
    net: (/** @type {string} */ name) => load(`${name}.net`),
    say: (/** @type {string} */ lines) =>
      lines
        .trimEnd()
        .split("\n")
        .forEach((line) => say(line)),
  };
  load("chaturaji.wasm")
    .then((binary) => run(binary, "engine", inbox, calls))
    // Thrown from a timer, it reaches the `onerror` of the worker's owner.
    .then(exit, (error) =>
      setTimeout(() => {
        throw error;
      }),
    );
  return (message) => inbox.post(`${message}`);
}
