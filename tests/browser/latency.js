// A benchmark: how long a person's move takes to show while the engine analyses at full tilt, in a
// new game and in a tree of over 5,000 turns.
// The clock starts with the browser's stamp on the click.

import { act, centre, launch, load, open, says, startHost } from "./harness.js";

const MOVES = 40;

/** Runs in the page: times the next click to the next painted frame, and to the server's answer. */
function stopwatch() {
  const main = document.getElementById("main");
  const known = main.dataset.revision;
  window.lap = new Promise((resolve) => {
    const pressed = async ({ timeStamp }) => {
      const since = () => performance.now() - timeStamp;
      const confirmed = new Promise((done) => {
        const check = () => main.dataset.revision !== known && done(since());
        new MutationObserver(check).observe(main, { attributes: true });
      });
      const painted = await new Promise((done) => {
        const frame = () => {
          if (!document.querySelector('[data-piece="rN"][data-on="c3"]')) {
            return requestAnimationFrame(frame);
          }
          // A message posted from a frame's callback is handled once that frame is painted.
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => done(since());
          port2.postMessage(null);
        };
        requestAnimationFrame(frame);
      });
      resolve({ painted, confirmed: await confirmed });
    };
    document.addEventListener("pointerdown", pressed, { once: true });
  });
}

/** A main line of 80 turns, with three side lines of 21 turns in place of each. */
function largeTree() {
  const sides = ["22", "24", "25"]
    .map((dice) => `(${dice}:0000 ${"23:0000 ".repeat(20)})`)
    .join(" ");
  const pawnSteps = { 40: "55:d2d3", 41: "55:b5c5", 42: "55:e7e6", 43: "55:g4f4" };
  const turns = Array.from({ length: 80 }, (_, ply) => `${pawnSteps[ply] ?? "33:0000"} ${sides}`);
  return `${turns.join("\n")} 35:`;
}

async function measure(page, name, record) {
  await load(page, record);
  await act(page, { do: "analyse" });
  const [from, to] = [await centre(page, "b1"), await centre(page, "c3")];
  const laps = [];
  while (laps.length < MOVES) {
    await says(page, "#end", "Pass");
    await page.waitForSelector('#depth[aria-busy="true"]');
    await page.mouse.click(from.x, from.y);
    await page.evaluate(stopwatch);
    // A hand takes about this long from one square to the other.
    await page.waitForTimeout(400);
    await page.mouse.click(to.x, to.y);
    laps.push(await page.evaluate(() => window.lap));
    await act(page, { do: "undo" });
  }
  for (const what of ["painted", "confirmed"]) {
    const times = laps.map((lap) => lap[what]).sort((one, other) => one - other);
    const at = (share) => times[Math.ceil(share * MOVES) - 1].toFixed(0);
    console.log(
      `${name}, ${what}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms`,
    );
  }
}

const [browser, host] = [await launch(), await startHost()];
try {
  const page = await open(browser, host.address, { reducedMotion: "no-preference" });
  await measure(page, "new game", "35:");
  await measure(page, "large tree", largeTree());
} finally {
  await browser.close();
  await host.close();
}
