// A benchmark: the engine of PACKAGE in Chromium beside one native thread; then the memory of the site in
// SITE, and its use of the processor when idle.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { act, beside, launch, load, open, program, says } from "./harness.js";
import { Site } from "./site.js";

const ROUNDS = 5;

/** Each gives the last `info` of two searches: one in a new engine, and one in a new game after it. */
async function native(commands) {
  const engine = spawn(program);
  engine.stdin.end(`${commands}\nucinewgame\n${commands}\n`);
  const infos = [];
  let info;
  for await (const line of createInterface(engine.stdout)) {
    if (line.includes(" nps ")) info = line;
    if (line.startsWith("bestmove")) infos.push(info);
  }
  return infos;
}

/** Runs in the page. */
function inWorker(commands) {
  const engine = new Worker("chaturaji.js");
  engine.postMessage(`${commands}\nucinewgame\n${commands}`);
  const infos = [];
  let info;
  return new Promise((resolve) => {
    engine.onmessage = ({ data }) => {
      if (data.includes(" nps ")) info = data;
      if (data.startsWith("bestmove") && infos.push(info) === 2) resolve(infos);
    };
  }).finally(() => engine.terminate());
}

async function compare(browser, address) {
  const page = await browser.newPage();
  await page.goto(`${address}package.json`);
  const speed = (info) => Number(info.match(/ nps (\d+)/)[1]);
  for (const variant of ["chaturaji", "diceless", "modern"]) {
    const roll = variant === "chaturaji" ? "roll 3 5\n" : "";
    const commands = `setoption name UCI_Variant value ${variant}\nisready\n${roll}go movetime 1500`;
    const rounds = [];
    while (rounds.length < ROUNDS)
      rounds.push([await page.evaluate(inWorker, commands), await native(commands)]);
    ["first", "second"].forEach((search, index) => {
      const pairs = rounds.map((round) => round.map((infos) => speed(infos[index])));
      const [web, own] = pairs.sort((one, other) => one[0] / one[1] - other[0] / other[1])[
        ROUNDS >> 1
      ];
      const share = Math.round((100 * web) / own);
      console.log(
        `${variant}, ${search} search: ${web} nodes a second, ${share}% of the native ${own}`,
      );
    });
  }
  await page.close();
}

async function watch(browser, address) {
  const page = await open(browser, address);
  for (const name of ["../pgn4/clocks.pgn4", "middlegame.pgn"]) {
    await load(page, readFileSync(beside(name), "utf8"));
    await act(page, { do: "review" });
    await page.waitForSelector("#recaps .link", { state: "attached" });
    await act(page, { do: "step", by: -8 });
    await act(page, { do: "analyse" });
    await says(page, '#depth[aria-busy="false"]', "Depth");
  }
  const devtools = await browser.newBrowserCDPSession();
  const renderers = async () =>
    (await devtools.send("SystemInfo.getProcessInfo")).processInfo.filter(
      ({ type }) => type === "renderer",
    );
  const status = ({ id }) => readFileSync(`/proc/${id}/status`, "utf8");
  const kilobytes = (await renderers()).map((it) =>
    Number(status(it).match(/RssAnon:\s+(\d+)/)[1]),
  );
  console.log(
    `the tab's own memory, after both nets have reviewed and analysed: ${Math.max(...kilobytes) >> 10} MB`,
  );
  const seconds = async () => (await renderers()).reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  await sleep(5000);
  const before = await seconds();
  await sleep(10_000);
  console.log(`processor time in 10 idle seconds: ${((await seconds()) - before).toFixed(2)} s`);
}

const browser = await launch();
const [engine, site] = [await new Site(process.env.PACKAGE).start(), await new Site().start()];
try {
  await compare(browser, engine.address);
  await watch(browser, site.address);
} finally {
  await browser.close();
  [engine, site].forEach((it) => it.close());
}
