// The engine behind messages, in a browser's worker or in one of Node.

import { Inbox, run } from "./runtime.js";

/**
 * A bundler finds a file only where its name is written out in this way.
 * @type {Record<string, URL>}
 */
const FILES = {
  "chaturaji.wasm": new URL("./chaturaji.wasm", import.meta.url),
  "default.net": new URL("./default.net", import.meta.url),
  "modern.net": new URL("./modern.net", import.meta.url),
};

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
    read(/** @type {URL} */ (FILES[name])).catch((/** @type {Error} */ cause) => {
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
