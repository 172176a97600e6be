// The host of the static site: the same requests as `chaturaji board` takes, answered by a worker.

/** @import { Host } from "../types.js" */
/** @import { FromWorker } from "./worker.js" */
import { linkTo, onLink } from "./links.js";
import { showProgress, watchForUpdates } from "./news.js";

const MOST_REQUEST_BYTES = 4 * 1024 * 1024;

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/** @type {{version: number, text: string} | null} */
let view = null;
/** Tells of each new view. */
const views = new EventTarget();
/** @type {((response: Response) => void)[]} The worker answers in order. */
const waiting = [];
let hasStopped = false;

const stopped = () => new Response(host.unreachable, { status: 503 });

showProgress("Loading the board", null);
worker.addEventListener("message", (/** @type {MessageEvent<FromWorker>} */ { data }) => {
  if (data.kind === "reply")
    return waiting.shift()?.(new Response(data.body, { status: data.status }));
  if (data.kind === "progress") return showProgress(data.label, data.share);
  if (view === null) {
    showProgress("Loading the board", 1);
    void watchForUpdates();
  }
  view = data;
  views.dispatchEvent(new Event("view"));
});
worker.addEventListener("error", () => {
  hasStopped = true;
  showProgress("Loading the board", 1);
  waiting.splice(0).forEach((answer) => answer(stopped()));
  views.dispatchEvent(new Event("view"));
});

/**
 * @param {number} known
 * @param {AbortSignal | null} [signal]
 */
async function nextView(known, signal) {
  while (!hasStopped && (view === null || view.version === known)) {
    await new Promise((resolve, reject) => {
      const done = new AbortController();
      views.addEventListener("view", () => resolve(done.abort()), { once: true });
      signal?.addEventListener("abort", reject, { signal: done.signal });
    });
  }
  return hasStopped ? stopped() : new Response(view?.text);
}

/**
 * A request as `src/host/web/board.rs` reads it.
 * @param {string} name
 * @param {Blob} body
 */
async function encode(name, body) {
  if (name === "action") return `{"action":${await body.text()}}`;
  if (name === "check") return `{"query":{"check":${await body.text()}}}`;
  if (name === "text") return `{"text":[${new Uint8Array(await body.arrayBuffer())}]}`;
  return JSON.stringify(name === "games" ? name : { query: name });
}

/** @type {Host} */
export const host = {
  async send(path, options) {
    const [, name = "", known] = path.split("/");
    if (name === "view") return nextView(Number(known), options?.signal);
    const body = await new Response(options?.body).blob();
    if (body.size > MOST_REQUEST_BYTES)
      return new Response("The request is larger than 4 MiB.", { status: 413 });
    worker.postMessage(await encode(name, body));
    return hasStopped ? stopped() : new Promise((answer) => waiting.push(answer));
  },
  unreachable:
    "The board could not be loaded, or has stopped. Reload the page to go on; your games are kept. " +
    "It needs a browser from 2023 or later.",
  hasProcesses: false,
  linkTo,
  onLink,
};
