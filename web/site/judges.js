// The helpers that judge turns for the board, each a worker of its own, so that a review uses every core.

import { loadNet, netOf } from "./nets.js";

/** Each has its own copy of a net and of the solved endings. */
const MOST_HELPERS = 8;
/** One that has had nothing to do for this long gives its memory back. */
const IDLE_MS = 20_000;

/** @typedef {{job: number, case: {variant: string}, resolve: (verdict: unknown) => void, reject: (error: Error) => void}} Request */
/** @typedef {{worker: Worker, nets: Set<string>, request: Request | null, timer: number}} Helper */
/** @typedef {{binary: ArrayBuffer} | {name: string, net: Uint8Array} | {case: string}} ToHelper */

const count = Math.min(navigator.hardwareConcurrency || 2, MOST_HELPERS);
/** @type {Set<Helper>} */
const team = new Set();
/** @type {Request[]} */
let waiting = [];
let hired = 0;

/**
 * @param {Helper} helper
 * @param {string} cause For the turn that it was judging, if any.
 */
function end(helper, cause) {
  helper.worker.terminate();
  team.delete(helper);
  helper.request?.reject(new Error(cause));
}

/** @type {(helper: Helper, message: ToHelper) => void} */
const post = (helper, message) => helper.worker.postMessage(message);

/**
 * The calls of `src/host/web/judges.rs`.
 * @param {ArrayBuffer} binary The module.
 */
export function judges(binary) {
  function hire() {
    // Offline, WebKit loads only the first of several workers that start at once from one address.
    const address = new URL(`judge.js?${hired++}`, import.meta.url);
    const worker = new Worker(address, { type: "module" });
    /** @type {Helper} */
    const helper = { worker, nets: new Set(), request: null, timer: 0 };
    worker.addEventListener("message", ({ data }) => {
      helper.request?.resolve(data);
      helper.request = null;
      helper.timer = setTimeout(() => end(helper, ""), IDLE_MS);
      assign();
    });
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      end(helper, "its worker could not be loaded, or has stopped");
      assign();
    });
    post(helper, { binary });
    team.add(helper);
    return helper;
  }

  /**
   * @param {Helper} helper
   * @param {Request} request
   */
  async function brief(helper, request) {
    clearTimeout(helper.timer);
    helper.request = request;
    const name = netOf(request.case.variant);
    // The board has fetched the net before it asks.
    if (!helper.nets.has(name)) post(helper, { name, net: await loadNet(name, () => {}) });
    helper.nets.add(name);
    post(helper, { case: JSON.stringify(request.case) });
  }

  function assign() {
    while (waiting[0]) {
      const free = [...team].find((helper) => !helper.request);
      if (!free && team.size >= count) return;
      const request = waiting[0];
      waiting = waiting.slice(1);
      brief(free ?? hire(), request).catch(request.reject);
    }
  }

  return {
    helpers: () => count,

    /** @type {(job: number, turn: Request["case"]) => Promise<unknown>} */
    judge: (job, turn) =>
      new Promise((resolve, reject) => {
        waiting.push({ job, case: turn, resolve, reject });
        assign();
      }),

    /** @param {number} job */
    dismiss(job) {
      const cause = "it is no longer wanted";
      for (const request of waiting) if (request.job === job) request.reject(new Error(cause));
      waiting = waiting.filter((request) => request.job !== job);
      for (const helper of team) if (helper.request?.job === job) end(helper, cause);
      assign();
    },
  };
}
