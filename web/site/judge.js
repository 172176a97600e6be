// A helper of the board's worker. `judges.js` sends it the module, the nets and the turns to judge.

/** @import { ToHelper } from "./judges.js" */
import { Inbox, run } from "./runtime.js";

const inbox = new Inbox();
/** @type {Map<string, Uint8Array>} */
const nets = new Map();

const calls = {
  net: (/** @type {string} */ name) => nets.get(name),
  verdict: (/** @type {unknown} */ found) => postMessage(found),
};

addEventListener("message", (/** @type {MessageEvent<ToHelper>} */ { data }) => {
  if ("binary" in data) run(data.binary, "judge", inbox, calls).catch(reportError);
  else if ("net" in data) nets.set(data.name, data.net);
  else inbox.post(data.case);
});
