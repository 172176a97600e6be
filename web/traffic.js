// The pane that shows every line between the board and its engines.

/** @import { Traffic } from "./types.js" */
import { awaitNews } from "./api.js";
import { find, html, part } from "./dom.js";
import { host } from "./host.js";

const KEPT_LINES = 1000;
/** Lines come in bursts; a pause between requests gathers each burst into one. */
const PAUSE_MS = 150;

const pane = find("traffic", HTMLDetailsElement);
const log = part("traffic-log");
pane.hidden = !host.hasProcesses;
let next = 0;
let following = false;

/** @param {Traffic} traffic */
function append(traffic) {
  const atEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 8;
  for (const { engine, way, text } of traffic.lines) {
    const attributes = way === ">" ? { class: "sent" } : undefined;
    log.append(html("div", attributes, html("span", {}, `${engine} ${way} `), text));
  }
  while (log.childElementCount > KEPT_LINES) log.firstElementChild?.remove();
  if (atEnd) log.scrollTop = log.scrollHeight;
  next = traffic.next;
}

pane.addEventListener("toggle", async () => {
  if (following) return;
  following = true;
  while (pane.open) {
    const traffic = /** @type {Traffic | null} */ (await awaitNews(`api/traffic/${next}`));
    if (traffic) append(traffic);
    await new Promise((wake) => setTimeout(wake, PAUSE_MS));
  }
  following = false;
});
