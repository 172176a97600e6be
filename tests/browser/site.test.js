// What only the static site does. Each test has a server and profiles of its own.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";
import { gzipSync } from "node:zlib";

import {
  act,
  beside,
  isSite,
  launch,
  load,
  move,
  newProfile,
  open,
  openTab,
  PLAIN_HOST,
  play,
  press,
  recordOf,
  says,
  seated,
  stands,
  turnsOf,
} from "./harness.js";
import { addGames } from "./scenes.js";
import { Site } from "./site.js";

const AGAINST_ENGINES = `${seated("Chaturaji level 3")} 35:a2a3 55:`;
const MODERN = `[Variant "modern"] ${seated("Chaturaji level 3")} a2a3`;

const damaged = (bytes) => Buffer.from(bytes).fill(7, 900, 999);

describe("the site", { skip: !isSite }, () => {
  let browser, site;
  before(async () => (browser = await launch()));
  after(() => browser.close());
  beforeEach(async () => (site = await new Site().start()));
  afterEach(async () => {
    await Promise.all(browser.contexts().map((profile) => profile.close()));
    site.close();
  });

  const answered = (page, turns = 4) => page.waitForSelector(`[data-ply="${turns}"]`);
  const installed = (page) =>
    page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  const linkOf = (bytes) => `${site.address}#game=${gzipSync(bytes).toString("base64url")}`;

  /** Starts a game where none can be stored, so that each must be given up for the next. */
  async function playUnsaved(page) {
    const engine = { name: "", engine: "Chaturaji", level: 3 };
    const players = [{ name: "", engine: null, level: null }, engine, engine, engine];
    await act(page, { do: "abandon" });
    await act(page, { do: "new", players, pace: 20, variant: "diceless", fen: "" });
    await move(page, "a2", "a3");
  }

  test("a first game starts on 5 MB at most, and then every variant works offline", async () => {
    let sendOtherNet;
    const sent = new Promise((resolve) => (sendOtherNet = resolve));
    site.alter = (name, bytes) =>
      name.startsWith("site/modern-") ? sent.then(() => bytes) : bytes;
    const profile = await newProfile(browser);
    const asked = [];
    profile.on("request", (request) => asked.push(request.url()));
    const page = await openTab(profile, site.address);
    await play(page, AGAINST_ENGINES);
    await answered(page);
    const bytes = [...site.served.values()].reduce((sum, file) => sum + gzipSync(file).length, 0);
    assert.ok(bytes <= 5e6, `${bytes} bytes`);
    sendOtherNet();
    await installed(page);
    assert.deepEqual(
      asked.filter((url) => !url.startsWith(site.address)),
      [],
    );
    const nets = site.asked.filter((name) => name.endsWith(".net"));
    assert.match(nets.join(), /^site\/default-\w+\.net,site\/modern-\w+\.net$/);
    assert.match(await page.getAttribute("meta[http-equiv]", "content"), /default-src 'none'/);

    site.close();
    await page.reload();
    await answered(page);
    assert.match(await recordOf(page), /1\. 35:a2a3 55:\w+ \d\d:\w+ \d\d:\w+/);
    await play(page, AGAINST_ENGINES.replace("a2a3", "b2b3"));
    await answered(page);
    await play(page, MODERN);
    await answered(page);
    assert.match(await recordOf(page), /"modern".*1\. a2a3( [a-h]\d[a-h]\d){3}/s);
    await act(page, { do: "review", effort: "quick" });
    await page.waitForSelector("#findings");
    assert.ok(page.workers().some((worker) => worker.url().includes("judge.js")));
    assert.deepEqual(page.errors, []);
  });

  test("a net that arrives damaged in the background is not kept, and the next visit gets it", async () => {
    site.alter = (name, bytes) => (name.startsWith("site/modern-") ? damaged(bytes) : bytes);
    const profile = await newProfile(browser);
    const started = profile.waitForEvent("serviceworker", { timeout: 0 });
    const page = await openTab(profile, site.address);
    await started;
    while (
      await page.evaluate(
        async () => !!(await navigator.serviceWorker.getRegistration())?.installing,
      )
    )
      await page.waitForTimeout(50);
    assert.equal(await page.evaluate(() => navigator.serviceWorker.controller), null);
    site.alter = (_, bytes) => bytes;
    await page.reload();
    await installed(page);
    site.close();
    await play(page, MODERN);
    await answered(page);
  });

  test("on plain HTTP it plays, says that it keeps no games, and Copy selects the text", async () => {
    const page = await open(browser, site.address.replace("127.0.0.1", PLAIN_HOST));
    await playUnsaved(page);
    await answered(page);
    await says(page, "#alerts", /not being kept.*HTTPS/);
    await press(page, "Games");
    await page.waitForFunction(() => document.getElementById("game-link").value);
    for (const id of ["fen", "game-link", "position-link"]) {
      await page.click(`#copy-${id}`);
      await says(page, `#copy-${id}`, "Selected: copy it");
      const selected = await page.evaluate(() => [document.activeElement.id, `${getSelection()}`]);
      assert.deepEqual(selected, [id, await page.inputValue(`#${id}`)]);
    }
    assert.ok(await page.isHidden("#keeping"));
    assert.deepEqual(page.errors, []);
  });

  test("a net that is damaged is named, and fetched again", async () => {
    site.alter = (name, bytes) => (name.endsWith(".net") ? damaged(bytes) : bytes);
    const page = await open(browser, site.address, { serviceWorkers: "block" });
    await play(page, AGAINST_ENGINES);
    await says(page, "#alerts", "its net arrived damaged");
    site.alter = (_, bytes) => bytes;
    await page.evaluate(() => {
      const news = document.getElementById("host-news");
      const note = () => (window.share = news.querySelector("progress")?.value || window.share);
      new MutationObserver(note).observe(news, { subtree: true, attributes: true });
    });
    await press(page, "Restart engine");
    await answered(page);
    assert.ok((await page.evaluate(() => window.share)) > 0, "progress is shown");
  });

  test("a net that cannot be fetched is named", async () => {
    const page = await open(browser, site.address, { serviceWorkers: "block" });
    site.close();
    await play(page, MODERN);
    await says(page, "#alerts", "its net could not be fetched, since there is no connection");
  });

  test("the coach says why its reviews have stopped", async () => {
    site.alter = (name, bytes) => (name === "site/judge.js" ? null : bytes);
    const page = await open(browser, site.address, { serviceWorkers: "block" });
    await addGames(page, { "one.pgn": '[Red "Ada"] 22:0000 55:b6c6 *' });
    await press(page, "Review the rest");
    await says(page, "#progress-error", "its worker could not be loaded");
  });

  test("links open in another profile, where names and comments stay text", async () => {
    const markup = "<img src=x onerror=alert(1)>";
    const page = await open(browser, site.address);
    await load(page, `[Red "${markup}"] 35:a2a3 (35:b2b3) 55:b5c5 {${markup} é} 55:`);
    await press(page, "Games");
    await page.waitForFunction(() => document.getElementById("game-link").value);
    const other = await open(browser, await page.inputValue("#game-link"));
    await says(other, "#comment", `${markup} é`);
    await says(other, ".card", markup);
    assert.equal(await other.locator("img").count(), 0);
    assert.equal(await recordOf(other), await recordOf(page));
    assert.equal(other.url(), site.address);

    await other.goto(await page.inputValue("#position-link"));
    await other.waitForSelector(".turn", { state: "detached" });
    await stands(other, "bP", "c5");
    await says(other, "#kind-name", "Study");
    await press(other, "Games");
    await says(other, ".shelved", "2 turns");
  });

  test("a damaged or oversized link gets a message and harms no game", async () => {
    const page = await open(browser, site.address);
    await load(page, "35:a2a3 55:");
    const record = await recordOf(page);
    for (const [link, cause] of [
      [linkOf("35:b2b3 55:").slice(0, -5), "damaged, or was cut short"],
      [`${site.address}#game=%%%`, "damaged"],
      [linkOf(Buffer.from([0xff, 0xfe])), "damaged"],
      [linkOf("35:h1h8"), "h1h8"],
      [linkOf(Buffer.alloc(40e6, " ")), "larger than a link may be"],
      [`${site.address}#game=${"A".repeat(100_000)}`, "larger than a link may be"],
    ]) {
      await page.goto(link);
      await says(page, "#host-news", cause);
      await press(page, "Close");
      assert.equal(await recordOf(page), record);
    }
    await page.goto(linkOf("35:h1h8"));
    await says(page, "#host-news", "was not opened");
    await page.goto(linkOf("35:b2b3 55:"));
    await stands(page, "rP", "b3");
    assert.doesNotMatch(await page.textContent("#host-news"), /was not opened/);
  });

  test("the links of the first release open whole, and start no engine", async () => {
    const page = await open(browser, site.address);
    for (const { link, kind, turns } of JSON.parse(readFileSync(beside("links-1.json"), "utf8"))) {
      const known = await page.getAttribute("#main", "data-revision");
      await page.goto(site.address + link);
      await page.waitForSelector(`#main:not([data-revision="${known}"])[data-mode="exploring"]`);
      assert.deepEqual([await page.textContent("#kind-name"), await turnsOf(page)], [kind, turns]);
      assert.ok(await page.isEnabled("#play-on"));
    }
  });

  test("a tab keeps its own game over a reload, though a newer one is free", async () => {
    const first = await open(browser, site.address);
    await load(first, "35:a2a3 55:");
    const second = await openTab(first.context(), site.address);
    await load(second, "35:b2b3 55:");
    await load(second, "35:c2c3 55:");
    await Promise.all([first.reload(), second.reload()]);
    await Promise.all([first, second].map((tab) => tab.waitForSelector(".turn")));
    assert.deepEqual(
      [await turnsOf(first), await turnsOf(second)],
      ["1. 35:a2a3 55: *", "1. 35:c2c3 55: *"],
    );
  });

  test("two tabs have a game each, and neither can take the other's", async () => {
    const first = await open(browser, site.address);
    await play(first, "35:a2a3 55:");
    const second = await openTab(first.context(), site.address);
    await load(second, "35:b2b3 55:");
    await move(first, "b5", "c5");
    await press(first, "End turn");
    await answered(first, 2);
    await press(second, "Games");
    await second.locator(".shelved", { hasText: "2 turns" }).first().click();
    await says(second, "#games-error", "has it open");
    const record = await recordOf(first);
    await first.close();
    await second.locator(".shelved", { hasText: "2 turns" }).first().click();
    await stands(second, "bP", "c5");
    assert.equal(await recordOf(second), record);
  });

  test("full storage is told, and the record is offered before the game is left", async () => {
    const profile = await newProfile(browser);
    const blank = await profile.newPage();
    const devtools = await profile.newCDPSession(blank);
    await devtools.send("Storage.overrideQuotaForOrigin", {
      origin: new URL(site.address).origin,
      quotaSize: 1,
    });
    const page = await openTab(profile, site.address);
    await playUnsaved(page);
    await says(page, "#alerts", /not being kept.*it is full/);
    await answered(page);
    await press(page, "New game");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#rescue")]);
    assert.equal(download.suggestedFilename(), "chaturaji.pgn");
    await press(page, "Leave it");
    await stands(page, "rP", "a2");
  });

  test("forbidden storage is told, and play goes on", async () => {
    const forbid = 'indexedDB.open = () => { throw new DOMException("", "SecurityError"); };';
    site.alter = (name, bytes) => (name === "site/storage.js" ? forbid + bytes : bytes);
    const page = await open(browser, site.address);
    await playUnsaved(page);
    await says(page, "#alerts", /not being kept.*forbidden/);
    await answered(page);
  });

  test("a new version waits in mid-game, and then goes on with the game, offline too", async () => {
    const page = await open(browser, site.address);
    await load(page, "35:a2a3 55:");
    await installed(page);
    await page.waitForFunction(() => !document.querySelector("#host-news progress"));
    const changes = {
      "sw.js": ['VERSION = "', 'VERSION = "next'],
      "index.html": ["<title>", "<title>Next "],
    };
    site.alter = (name, bytes) => (name in changes ? `${bytes}`.replace(...changes[name]) : bytes);
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await says(page, "#host-news", "A new version is ready");
    await move(page, "b5", "c5");
    await says(page, "#end", "End turn");
    assert.equal(await page.title(), "Chaturaji");
    site.close();
    await Promise.all([page.waitForEvent("load"), press(page, "Update")]);
    await stands(page, "bP", "c5");
    assert.equal(await page.title(), "Next Chaturaji");
    await press(page, "Hint");
    await page.waitForSelector("#arrows .best");
  });
});
