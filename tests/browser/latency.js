// A benchmark: how long a person's move takes to show while the engine analyses at full tilt.
// The clock starts with the browser's stamp on the click.

import { Board, centre, launch, says } from "./harness.js";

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

const board = await new Board().start();
const browser = await launch();
try {
  await board.load("35:");
  await board.act({ do: "analyse" });
  const page = await board.open(browser, { reducedMotion: "no-preference" });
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
    await board.act({ do: "undo" });
  }
  for (const what of ["painted", "confirmed"]) {
    const times = laps.map((lap) => lap[what]).sort((one, other) => one - other);
    const at = (share) => times[Math.ceil(share * MOVES) - 1].toFixed(0);
    console.log(`${what}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms`);
  }
} finally {
  await browser.close();
  await board.close();
}
