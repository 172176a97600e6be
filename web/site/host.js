// The host of the static site: the same requests as `chaturaji board` takes, answered by a worker.

/** @import { Host } from "../types.js" */
/** @import { FromWorker } from "./worker.js" */
import { withSettings } from "../settings.js";
import { loadAll, saveAll } from "./backup.js";
import { linkTo, onLink } from "./links.js";
import { showProgress, watchForUpdates } from "./news.js";

const MOST_REQUEST_BYTES = 4 * 1024 * 1024;

/** The number of this tab's game. The worker is given it as its name, and so opens that game after a reload. */
let ownGame = "";
withSettings((tab) => (ownGame = tab.getItem("game") ?? ""), "sessionStorage");

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: ownGame });

/** @type {{version: number, text: string, isKept: boolean} | null} */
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
  // The service worker fetches the other net, which must not slow the first game's.
  if (data.kind === "settled") return void watchForUpdates();
  if (view === null) showProgress("Loading the board", 1);
  view = data;
  if (data.game !== ownGame) {
    ownGame = data.game;
    withSettings((tab) => tab.setItem("game", ownGame), "sessionStorage");
  }
  views.dispatchEvent(new Event("view"));
});
worker.addEventListener("error", () => {
  hasStopped = true;
  showProgress("Loading the board", 1);
  waiting.splice(0).forEach((answer) => answer(stopped()));
  views.dispatchEvent(new Event("view"));
});

// WebKit keeps a page that was left, and its worker would hold the game's lock against the next visit.
// A game that could not be stored is only in that worker, which then stays for the Back button.
addEventListener("pagehide", () => {
  if (view?.isKept === false) return;
  worker.terminate();
  addEventListener("pageshow", () => location.reload());
});

/** @param {string} request */
function ask(request) {
  worker.postMessage(request);
  return hasStopped
    ? stopped()
    : /** @type {Promise<Response>} */ (new Promise((answer) => waiting.push(answer)));
}

/** @param {string} text */
async function inspect(text) {
  const answer = await ask(JSON.stringify({ "is-blank": text }));
  if (hasStopped) throw new Error(host.unreachable);
  return answer.ok ? { isBlank: Boolean(await answer.json()) } : { flaw: await answer.text() };
}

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
  if (["check", "contents", "preview", "progress"].includes(name))
    return `{"query":{"${name}":${await body.text()}}}`;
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
    return ask(await encode(name, body));
  },
  unreachable:
    "The board could not be loaded, or has stopped. Reload the page to go on; your games are kept. " +
    "It needs Chrome 111, Firefox 115, Safari 16.4 or a later browser.",
  hasProcesses: false,
  linkTo,
  onLink,
  keeper: isSecureContext
    ? {
        isProtected: async () => navigator.storage.persisted(),
        protect: async () => navigator.storage.persist(),
        saveAll: () => saveAll(inspect),
        loadAll: (file) => loadAll(file, inspect),
      }
    : undefined,
};
