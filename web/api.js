// Talking to the host, which holds the game. The page shows the newest view that it has seen.

/** @import { Action, View } from "./types.js" */
import { host } from "./host.js";
import { toast } from "./notices.js";

const RETRY_MS = 1000;

/** @type {View | null} */
let newest = null;
/** @type {(view: View) => void} */
let listener = () => {};
/** Actions go one at a time, so that they arrive in the order made. */
let queue = /** @type {Promise<unknown>} */ (Promise.resolve());

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  const response = await host.send(path, options).catch((cause) => {
    throw new Error(host.unreachable, { cause });
  });
  if (!response.ok) throw new Error(await response.text(), { cause: response.status });
  return response;
}

/** @param {View} view */
function show(view) {
  newest = view;
  listener(view);
}

/**
 * @param {string} path
 * @param {unknown} body
 */
export async function postJson(path, body) {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

/** @param {Action | ((view: View) => Action)} action */
async function post(action) {
  const body = typeof action === "function" ? newest && action(newest) : action;
  /** @type {View} */
  const view = await postJson("api/action", body);
  if (!newest || view.version > newest.version) show(view);
  return view;
}

/**
 * Sends an action, and gives the view after it. The promise fails with the server's reason if it is refused. A function
 * makes its action from the view that the actions before it have left.
 * @param {Action | ((view: View) => Action)} action
 */
export function attempt(action) {
  const done = queue.then(() => post(action));
  queue = done.catch(() => {});
  return done;
}

/** Waits until the actions so far have been answered and shown. */
export const settled = () => queue;

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : `${error}`);

/**
 * Sends an action, and tells the person if it is refused.
 * @param {Action | ((view: View) => Action)} action
 */
export function act(action) {
  return attempt(action).catch((error) => toast(reason(error)));
}

/** Waiting requests end when the tab is hidden, since a browser allows a server only six. */
let whileVisible = new AbortController();
document.addEventListener("visibilitychange", () => {
  whileVisible.abort();
  whileVisible = new AbortController();
});

/**
 * Asks for a path whose answer waits for news. Gives null, after a pause, if none came.
 * @param {string} path
 * @param {(reached: boolean) => void} report
 * @returns {Promise<unknown>}
 */
export async function awaitNews(path, report = () => {}) {
  if (document.hidden) {
    await new Promise((wake) => whileVisible.signal.addEventListener("abort", wake));
  }
  const { signal } = whileVisible;
  try {
    const news = await (await request(path, { signal })).json();
    report(true);
    return news;
  } catch {
    if (signal.aborted) return null;
    report(false);
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
    return null;
  }
}

/**
 * Calls `render` with each new view, for as long as the page is open.
 * @param {(view: View) => void} render
 * @param {(reached: boolean) => void} report
 */
export async function follow(render, report) {
  listener = render;
  /** @type {View | null} */
  let view = null;
  for (;;) {
    const known = newest?.version ?? 0;
    // After a break the request does not wait, so that the page knows at once that it is over.
    view = /** @type {View | null} */ (await awaitNews(`api/view/${view ? known : 0}`, report));
    // A lower version is news too, unless an action's answer overtook it: the program restarted.
    if (view && (!newest || newest.version === known || view.version > newest.version)) show(view);
  }
}
