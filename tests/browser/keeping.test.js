// The site guards its games against a browser that clears them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, describe, test } from "node:test";

import {
  act,
  beside,
  isSite,
  launch,
  load,
  newProfile,
  open,
  openTab,
  press,
  recordOf,
  says,
  stands,
} from "./harness.js";
import { Site } from "./site.js";

const SAMPLE = readFileSync(beside("all-games-1.json"), "utf8");
/** With some dice Red must pass, and the game of a first visit goes on by itself. With these it waits. */
const FIXED_DICE = "crypto.getRandomValues = (numbers) => numbers.fill(1n);";

describe("the site's games", { skip: !isSite }, () => {
  let browser, site;
  before(async () => {
    [browser, site] = [await launch(), await new Site().start()];
    site.alter = (name, bytes) => (name === "site/runtime.js" ? FIXED_DICE + bytes : bytes);
    const page = await fresh();
    await page.waitForSelector(".movable");
    assert.match(await recordOf(page), /\n1\. \d\d: \*/);
  });
  after(() => Promise.all([browser.close(), site.close()]));
  afterEach(async () => {
    const pages = browser.contexts().flatMap((profile) => profile.pages());
    const errors = pages.flatMap((page) => page.errors ?? []);
    await Promise.all(browser.contexts().map((profile) => profile.close()));
    assert.deepEqual(errors, []);
  });

  const fresh = () => open(browser, site.address, { serviceWorkers: "block" });
  const shelf = (page) => page.locator(".shelved").allTextContents();

  async function loadAll(page, text) {
    const buffer = Buffer.from(text);
    await page.setInputFiles("#all-file", { name: "all.json", mimeType: "text/plain", buffer });
    await page.waitForFunction(() => !document.getElementById("all-file").value);
    return [await page.textContent("#keeping-note"), await page.textContent("#keeping-error")];
  }

  async function saveAll(page) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Save all games"),
    ]);
    assert.equal(download.suggestedFilename(), "chaturaji-games.json");
    return readFileSync(await download.path(), "utf8");
  }

  /** A profile that collects the answers of `persist` in `answers`. */
  async function watched() {
    const profile = await newProfile(browser, { serviceWorkers: "block" });
    await profile.addInitScript(() => {
      const persist = navigator.storage.persist.bind(navigator.storage);
      window.answers = [];
      navigator.storage.persist = async () => {
        const answer = await persist();
        window.answers.push(answer);
        return answer;
      };
    });
    return profile;
  }

  async function answers(page) {
    await page.waitForFunction(() => window.answers.length > 0);
    return page.evaluate(() => window.answers);
  }

  test("the first turn asks to keep them, and a refusal is told once and stands under Games", async () => {
    const page = await openTab(await watched(), site.address);
    assert.deepEqual(await page.evaluate(() => window.answers), []);
    await load(page, "35:a2a3 55:");
    await says(page, "#toast", "This browser may clear your games");
    await load(page, "35:b2b3 55:");
    assert.deepEqual(await answers(page), [false]);
    await page.reload();
    assert.deepEqual(await answers(page), [false]);
    assert.equal(await page.textContent("#toast"), "");
    await press(page, "Games");
    await says(page, "#unprotected", "has not promised to keep your games");
  });

  test("a browser that promises to keep them gets no notice", async () => {
    const profile = await watched();
    const blank = await profile.newPage();
    const { targetInfo } = await (await profile.newCDPSession(blank)).send("Target.getTargetInfo");
    const devtools = await browser.newBrowserCDPSession();
    await devtools.send("Browser.grantPermissions", {
      permissions: ["durableStorage"],
      browserContextId: targetInfo.browserContextId,
    });
    const page = await openTab(profile, site.address);
    await load(page, "35:a2a3 55:");
    assert.deepEqual(await answers(page), [true]);
    await press(page, "Games");
    await says(page, "#keeping", "Save all games");
    assert.deepEqual(
      [await page.isHidden("#unprotected"), await page.textContent("#toast")],
      [true, ""],
    );
  });

  test("one file takes them all to another profile, beside its own, and only once", async () => {
    const markup = "<img src=x onerror=alert(1)>";
    const [page, other] = [await fresh(), await fresh()];
    await press(page, "Games");
    await press(page, "Save all games");
    await says(page, "#keeping-error", "No file was made: the browser's storage has no game");
    await page.keyboard.press("Escape");
    const records = [];
    for (const record of [
      `[Red "${markup}"] 35:a2a3 (35:b2b3) 55:b5c5 {${markup} é} 55:`,
      '[Variant "modern"] a2a3 b5c5 e7e6',
    ]) {
      await load(page, record);
      records.push(await recordOf(page));
    }
    await press(page, "Games");
    const file = await saveAll(page);
    await says(page, "#keeping-note", "The file has 2 games.");

    await load(other, "35:c2c3 55:");
    const own = await recordOf(other);
    await press(other, "Games");
    assert.deepEqual(await loadAll(other, file), ["Added 2 games.", ""]);
    assert.deepEqual(await loadAll(other, file), ["Added 0 games; 2 already here.", ""]);
    assert.equal((await shelf(other)).length, 2);
    assert.equal(await other.locator("img").count(), 0);
    assert.deepEqual(JSON.parse(await saveAll(other)).games.slice(0, 2), JSON.parse(file).games);
    assert.equal(await recordOf(other), own);
    for (const [index, turns] of ["2 turns", "3 turns"].entries()) {
      await other.locator(".shelved", { hasText: turns }).click();
      await other.waitForSelector("#games", { state: "hidden" });
      assert.equal(await recordOf(other), records[index]);
      await press(other, "Games");
    }
  });

  test("a file of format 1 loads, with its dates", async () => {
    const page = await fresh();
    await press(page, "Games");
    assert.deepEqual(await loadAll(page, SAMPLE), ["Added 2 games.", ""]);
    assert.match(
      (await shelf(page)).join("\n"),
      /^Jun 1\d, 2025.*Record · chaturaji · 2 turns.*\nJun 1\d, 2025.*Played here.*4 turns.*Ada/,
    );
    await page.locator(".shelved").first().click();
    await says(page, "#comment", "solid");
    await stands(page, "bP", "c6");
  });

  test("a wrong file is named for what it is, and the sound games of a damaged one are added", async () => {
    const page = await fresh();
    await press(page, "Games");
    for (const [text, cause] of [
      ["", "it was not made by Save all games"],
      ["35:a2a3 55:", "A record goes under Load a record"],
      [SAMPLE.slice(0, -50), "it is damaged, or was cut short"],
      ['{"chaturaji-games": 1, "games": 7}', "it is damaged"],
      ['{"chaturaji-games": 2}', "it is in format 2, and this release reads format 1"],
    ]) {
      const [note, error] = await loadAll(page, text);
      assert.equal(note, "");
      assert.match(error, new RegExp(`^No game was added from all.json: .*${cause}`));
    }
    await page.setInputFiles("#file", beside("all-games-1.json"));
    await says(
      page,
      "#games-error",
      "is a file of all games. On the site, Load all games takes it",
    );
    assert.deepEqual(await shelf(page), []);

    const file = JSON.parse(SAMPLE);
    file.games[0].text = file.games[0].text.replace("35:a2a3", "35:h1h8");
    file.games.push(null, { changed: 1, text: '{"format": 9}' });
    const [note, error] = await loadAll(page, JSON.stringify(file));
    assert.equal(note, "Added 1 game.");
    assert.match(
      error,
      /^Left out 3 games.* Game 1: .*h1h8.* Game 3: it lacks.* Game 4: it is in format 9/,
    );
    assert.equal((await shelf(page)).length, 1);
  });

  test("full storage is told when they are loaded", async () => {
    const profile = await newProfile(browser, { serviceWorkers: "block" });
    const devtools = await profile.newCDPSession(await profile.newPage());
    await devtools.send("Storage.overrideQuotaForOrigin", {
      origin: new URL(site.address).origin,
      quotaSize: 1,
    });
    const page = await openTab(profile, site.address);
    await press(page, "Games");
    const [, error] = await loadAll(page, SAMPLE);
    assert.match(error, /^No game was added.*storage failed, since it is full/);
  });

  test("a page that is left lets go of its game, and takes it up again when it returns", async () => {
    const page = await fresh();
    await load(page, "35:a2a3 55:");
    const record = await recordOf(page);
    // Chromium keeps no page that holds a lock, so the events are sent as WebKit sends them.
    const send = (type) => dispatchEvent(new PageTransitionEvent(type, { persisted: true }));
    await page.evaluate(send, "pagehide");
    const next = await openTab(page.context(), site.address);
    assert.equal(await recordOf(next), record);
    await act(next, { do: "play", turn: "b5c5", revision: null });
    await next.close();
    await Promise.all([page.waitForEvent("load"), page.evaluate(send, "pageshow")]);
    await stands(page, "bP", "c5");
  });
});
