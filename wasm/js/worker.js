// The module of a Web Worker that speaks the protocol.

import { startEngine } from "./engine.js";

/** @param {URL} file */
async function read(file) {
  const response = await fetch(file);
  if (!response.ok) throw new Error(`the server answers ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

const send = startEngine({ read, say: (line) => postMessage(line), exit: () => close() });
onmessage = ({ data }) => send(data);
