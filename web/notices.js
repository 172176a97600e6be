// Messages that pass: a toast for the eye, and announcements for screen readers.

import { html, part } from "./dom.js";

const TOAST_MS = 5000;
const MS_PER_LETTER = 70;
const KEPT_ANNOUNCEMENTS = 8;
let hiding = 0;

/** @param {string} message */
export function toast(message) {
  const element = part("toast");
  element.textContent = message;
  clearTimeout(hiding);
  hiding = setTimeout(
    () => element.replaceChildren(),
    Math.max(TOAST_MS, MS_PER_LETTER * message.length),
  );
}

/** @param {string} sentence */
export function announce(sentence) {
  const log = part("announcer");
  log.append(html("p", {}, sentence));
  if (log.childElementCount > KEPT_ANNOUNCEMENTS) log.firstElementChild?.remove();
}
