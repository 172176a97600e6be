// The site in the folder SITE, in a browser that Playwright cannot drive: the Firefox that FIREFOX names, or
// else WebKit. `scripts/check-systems.sh` installs them and their drivers.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";
import { gunzipSync } from "node:zlib";

import { Builder, By, until } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

import { beside, PATIENCE_MS, seated } from "./harness.js";
import { Site } from "./site.js";

const binary = process.env.FIREFOX;
const [DRIVER, CAPABILITIES] = binary
  ? [
      "geckodriver",
      { browserName: "firefox", "moz:firefoxOptions": { binary, args: ["-headless"] } },
    ]
  : ["WebKitWebDriver", { browserName: "MiniBrowser" }];
const ENGINES = seated("Chaturaji level 3");

describe(`the site in ${binary ?? "WebKit"}`, () => {
  let service, browser, site;
  before(async () => {
    const port = await findFreePort();
    service = new DriverService(DRIVER, { port, args: [`--port=${port}`], hostname: "127.0.0.1" });
    browser = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(await service.start())
      .withCapabilities(CAPABILITIES)
      .build();
    await resize(900);
  });
  after(() => Promise.resolve(browser?.quit()).finally(() => service.kill()));
  // A new port has storage of its own.
  beforeEach(async () => visit((site = await new Site().start()).address));
  afterEach(() => site.close());

  const run = (script, ...args) => browser.executeScript(script, ...args);
  const holds = (script, ...args) =>
    browser.wait(() => run(script, ...args), PATIENCE_MS, `${script} ${args}`);
  const find = (selector) =>
    browser.wait(until.elementLocated(By.css(selector)), PATIENCE_MS, selector, 30);
  const click = async (selector) => (await find(selector)).click();
  const stands = (piece, name) => find(`.piece[data-piece="${piece}"][data-on="${name}"]`);
  const says = (selector, text) =>
    holds(
      (selector, text) => document.querySelector(selector)?.textContent.includes(text),
      selector,
      text,
    );

  async function resize(height) {
    await browser.manage().window().setRect({ width: 1280, height });
    await holds((height) => Math.abs(innerHeight - height) < 150, height);
  }

  async function visit(address) {
    await browser.get(address);
    await find("body:not([inert]) #board");
  }

  /** The dialog grows until it has the link to the game, which this gives. */
  async function openGames() {
    await run(() => (document.getElementById("game-link").value = ""));
    await click("#open-games");
    return holds(() => document.getElementById("game-link").value);
  }

  async function load(record) {
    await openGames();
    await run((record) => (document.getElementById("record").value = record), record);
    await click("#load-form .primary");
    await find("#games:not([open])");
  }

  async function play(record) {
    await load(record);
    await click("#play-on");
    await click("#setup-submit");
    await find("#setup:not([open])");
  }

  async function linkToGame() {
    const link = await openGames();
    await click("#games .close");
    return link;
  }

  const recordOf = async () =>
    `${gunzipSync(Buffer.from((await linkToGame()).split("#game=")[1], "base64url"))}`;

  async function move(from, to) {
    await click(`[data-square="${from}"].movable`);
    await find(`[data-square="${from}"][aria-selected="true"]`);
    await click(`[data-square="${to}"].target`);
  }

  test("a whole game is played by mouse against three engines, and reviewed", async (context) => {
    const capabilities = await browser.getCapabilities();
    context.diagnostic(`${capabilities.getBrowserName()} ${capabilities.getBrowserVersion()}`);
    await click("#open-setup");
    await run(() => (document.getElementById("pace").value = "20"));
    await click("#setup .primary");
    await find("#setup:not([open])");
    for (;;) {
      const next = await find(".movable, .card.winner");
      const square = await next.getAttribute("data-square");
      if (!square) break;
      const revision = await (await find("#main")).getAttribute("data-revision");
      await next.click();
      await click(".target");
      await find(`#main:not([data-revision="${revision}"])`);
    }
    assert.match(await recordOf(), /Termination "(three-kings|last-army|no-progress)"/);
    await click("#open-review");
    await holds(() => document.querySelectorAll("#chart polyline").length === 4);
    await says("#recaps", "Red");
  });

  test("buttons and dialogs have their colours in both themes", async () => {
    const colours = () =>
      run(() =>
        ["games", "new-game"].map(
          (id) => getComputedStyle(document.getElementById(id)).backgroundColor,
        ),
      );
    assert.deepEqual(await colours(), ["rgb(255, 255, 255)", "rgb(27, 106, 196)"]);
    await click("#theme");
    assert.deepEqual(await colours(), ["rgb(39, 37, 34)", "rgb(47, 112, 189)"]);
  });

  test("the game is still yours after another page, by its address and by Back", async () => {
    await load("35:a2a3 55:");
    const record = await recordOf();
    assert.match(record, /35:a2a3/);
    await browser.get(`${site.address}icon.svg`);
    await visit(site.address);
    assert.equal(await recordOf(), record);
    await move("b5", "c5");
    await says("#end", "End turn");
    await browser.get(`${site.address}icon.svg`);
    await browser.navigate().back();
    await holds(
      () =>
        document.querySelector(".movable") &&
        performance.getEntriesByType("navigation")[0].type !== "navigate",
    );
    await move("c5", "d5");
    await find('.turn[data-ply="2"]');
    await visit(site.address);
    assert.match(await recordOf(), /55:b5c5c5d5/);
  });

  test("the notice under Games shows unless the browser has promised to keep them", async () => {
    await load("35:a2a3 55:");
    await openGames();
    const isPromised = await run("return navigator.storage?.persisted() ?? false");
    await holds((hidden) => document.getElementById("unprotected").hidden === hidden, isPromised);
    assert.equal(await (await find("#unprotected")).isDisplayed(), !isPromised);
  });

  test("a second window has a game of its own", async () => {
    await load("35:a2a3 55:");
    const first = await browser.getWindowHandle();
    await browser.switchTo().newWindow("window");
    await visit(site.address);
    await stands("rP", "a2");
    await openGames();
    await click(".shelved");
    await says("#games-error", "has it open");
    await browser.close();
    await browser.switchTo().window(first);
  });

  test("earlier games can be seen in a low window", async (context) => {
    await load("35:a2a3 55:");
    await load("35:");
    await resize(600);
    context.after(() => resize(900));
    await openGames();
    const heightOf = (selector) => run((it) => document.querySelector(it).offsetHeight, selector);
    const [row, shelf] = [await heightOf(".shelved"), await heightOf("#shelf")];
    assert.ok(row > 0 && shelf >= row, `a row of ${row} px in a list of ${shelf} px`);
  });

  test("after one visit both nets play offline", async () => {
    await holds(() => navigator.serviceWorker.controller?.state === "activated");
    site.close();
    await visit(site.address);
    await play(`${ENGINES} 35:a2a3 55:`);
    await find('.turn[data-ply="4"]');
    await play(`[Variant "modern"] ${ENGINES} a2a3`);
    await find('.turn[data-ply="4"]');
    assert.match(await recordOf(), /"modern".*1\. a2a3( [a-h]\d[a-h]\d){3}/s);
  });

  test("offline, the coach reviews a file of games, reports on a player and poses a puzzle", async () => {
    await holds(() => navigator.serviceWorker.controller?.state === "activated");
    site.close();
    await visit(site.address);
    await click("#open-progress");
    await (await find("#many-files")).sendKeys(beside("../pgn4/three-games.pgn4"));
    await says("#import-note", "Added 3 games.");
    await says("#reviewed", "0 of 3 games");
    await run(() => (document.getElementById("batch-effort").value = "quick"));
    await click("#review-all");
    await says("#reviewed", "3 of 3 games");
    await find("#reports svg, #reports table");
    await click("#practise");
    await says("#puzzle-grade", "Find the best turn");
  });

  test("a link is made and opened, and a file of all games is loaded", async () => {
    await load("35:a2a3 (35:b2b3) 55:b5c5 {é} 55:");
    const record = await recordOf();
    const link = await linkToGame();
    await openGames();
    await (await find("#all-file")).sendKeys(beside("all-games-1.json"));
    await says("#keeping-note", "Added 2 games.");
    await says("#shelf", "Ada");
    await click("#games .close");
    await load("35:");
    await browser.get(link);
    await stands("bP", "c5");
    assert.equal(await recordOf(), record);
  });
});
