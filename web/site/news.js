// What the site itself has to say, above the board: downloads, refused links and new versions.

import { button, html, part } from "../dom.js";

/** @type {Map<string, HTMLElement>} */
const rows = new Map();

/**
 * @param {string} topic
 * @param {HTMLElement | null} row It takes the place of the last one on this topic.
 */
function put(topic, row) {
  rows.get(topic)?.remove();
  if (row) rows.set(topic, part("host-news").appendChild(row));
  else rows.delete(topic);
}

/**
 * @param {string} topic
 * @param {string} text
 * @param {string} label
 * @param {() => void} press
 */
export function showNews(topic, text, label, press = () => dropNews(topic)) {
  put(topic, html("p", { class: "news panel" }, text, button(label, press)));
}

/** @param {string} topic */
export const dropNews = (topic) => put(topic, null);

/**
 * @param {string} label
 * @param {number | null} share From 0 to 1, at which it goes away; null if not known.
 */
export function showProgress(label, share) {
  if (share === 1) return put(label, null);
  if (!rows.has(label)) put(label, html("label", { class: "news panel" }, label, html("progress")));
  if (share !== null) rows.get(label)?.lastElementChild?.setAttribute("value", `${share}`);
}

/** Makes the site work offline. A new version waits until it is asked for, or all tabs are closed. */
export async function watchForUpdates() {
  try {
    const registration = await navigator.serviceWorker.register("sw.js");
    const offer = () => {
      const { waiting, active } = registration;
      if (!waiting || !active) return;
      showNews("update", "A new version is ready. Your game is kept.", "Update", () => {
        if (waiting.state !== "installed") return location.reload();
        waiting.addEventListener(
          "statechange",
          () => waiting.state === "activated" && location.reload(),
        );
        waiting.postMessage("activate");
      });
    };
    const watch = () => registration.installing?.addEventListener("statechange", offer);
    registration.addEventListener("updatefound", watch);
    watch();
    offer();
  } catch {
    // Where service workers are forbidden, the site works for as long as there is a network.
  }
}
