// Games in play, records and studies: no turn gets into one that nobody played.

import assert from "node:assert/strict";
import { before, describe, test } from "node:test";

import {
  act,
  closed,
  isSite,
  load,
  middle,
  move,
  paste,
  play,
  press,
  recordOf,
  says,
  shared,
  stands,
  turnsOf,
  type,
} from "./harness.js";

const ROUND = "55:a2a3 55:b5c5 55:e7e6 55:g1f1";
const NAMES = '[Red "A"] [Blue "B"] [Yellow "C"] [Green "D"]';
/** Every throw lets every seat move here, so no forced pass plays itself. */
const OPEN = "bBbN4yNyB/bEbK4yKyE/8/8/8/8/rErK4gKgE/rBrN4gNgB r";

describe("kinds of game", () => {
  const table = shared({ hasTouch: true });
  let page;
  before(() => (page = table.page));

  const inMode = (mode) => page.waitForSelector(`#main[data-mode="${mode}"]`);
  const atTurn = (ply) => page.waitForSelector(`.turn[data-ply="${ply}"][aria-current]`);

  async function enter(turns) {
    await load(page, turns);
    await press(page, "Enter turns");
    await inMode("entering");
  }

  async function restart() {
    if (!isSite) await table.host.stop().then(() => table.host.start());
    await page.reload();
    await page.waitForSelector("body:not([inert])");
  }

  test("advice that is clicked at the end of an entered game is a side line, and entering goes on", async () => {
    await enter('[Variant "diceless"] a2a3');
    await press(page, "Analysis");
    for (const ply of [2, 3]) {
      await page.locator("#lines .line").first().click();
      await atTurn(ply);
    }
    await press(page, "Analysis");
    await inMode("entering");
    assert.match(await turnsOf(page), /^1\. a2a3 \(a2a3 \w+ \w+\) \*$/);
    await type(page, "b8c8");
    assert.match((await turnsOf(page)).replace(/ \(.*?\)/g, ""), /^1\. a2a3 b8c8 \*$/);
  });

  test("a turn that is played in the review of an entered game is a side line", async () => {
    await enter(ROUND);
    await press(page, "Review");
    await inMode("exploring");
    await page.click('[data-ply="1"]');
    await move(page, "b6", "c6");
    await press(page, "End turn");
    await page.waitForSelector(".turn.aside");
    assert.equal(await turnsOf(page), "1. 55:a2a3 55:b5c5 (55:b6c6) 55:e7e6 55:g1f1 *");
  });

  test("a study has no players and no roll, loads as a study, and keeps the line that was promoted", async () => {
    await press(page, "Edit position");
    await page.selectOption("#editor-variant", "chaturaji");
    await page.waitForFunction(() => document.getElementById("editor-fen").value);
    await page.fill("#editor-fen", OPEN);
    await says(page, "#editor-note", "legal");
    await press(page, "Analyse");
    await closed(page);
    await says(page, "#kind-name", "Study");
    await type(page, "55:b2b3");
    await press(page, "First turn");
    await stands(page, "rK", "b2");
    await type(page, "55:b2c2");
    const record = await recordOf(page);
    assert.doesNotMatch(record, /\[Blue|\d\d: /);
    await paste(page, record);
    assert.equal(await page.textContent("#kind-name"), "Study");
    assert.equal(await recordOf(page), record);
    await page.locator(".branch").first().click();
    await atTurn(1);
    await press(page, "Promote");
    await press(page, "First turn");
    await stands(page, "rK", "b2");
    await type(page, "55:b2c3 55:b7b6 55:g7g6 55:g2g3 55:c3c4");
    assert.match(await turnsOf(page), /^1\. 55:b2b3 \(55:b2c2\) \(55:b2c3 .*\) \*$/);
  });

  test("a pasted score sheet waits, and is played on from the seat that is chosen", async () => {
    await paste(page, `${NAMES} 55:a2a3`);
    await says(page, "#kind-name", "Record");
    assert.equal(await turnsOf(page), "1. 55:a2a3 *");
    await press(page, "Play from here");
    await press(page, "Play as Yellow");
    await press(page, "Start playing");
    await says(page, "#kind-name", "Game in play");
    await says(page, "#corner-0", "C");
    assert.match(await recordOf(page), /Blue "Chaturaji.*Yellow "C"/s);
  });

  test("one's own game of modern loads with no review, and Play from here offers the seat to move", async () => {
    await paste(page, `[Variant "modern"] ${NAMES} resign b5c5 e7e6`);
    await says(page, "#game-kind", /^Record modern$/);
    assert.ok(await page.isHidden("#coach"));
    await press(page, "Play from here");
    assert.ok(await page.getByLabel("Play as Red").isDisabled());
    assert.equal(await page.getByLabel("Play as Green").getAttribute("aria-pressed"), "true");
    await page.keyboard.press("Enter");
    await says(page, "#headline", "Your turn");
    assert.match(await recordOf(page), /Blue "Chaturaji.*Green "D".*\n\n\*/s);
  });

  test("a correction that is half done says so after a restart, and the rest follow", async () => {
    await enter(`${ROUND} 55:a3a4 55:b6c6 55:f7f6`);
    await press(page, "First turn");
    await stands(page, "rP", "a2");
    await type(page, "55 b2b3");
    await press(page, "Correct the record");
    await says(page, "#correction", "half done");
    await restart();
    await says(page, "#correction", /pawn a3 to a4.*2 later turns will follow/);
    await type(page, "b3b4");
    await atTurn(7);
    assert.ok(await page.isHidden("#correcting"));
  });

  test("Enter in Set up starts a new game, and leaves the last one its players", async () => {
    await play(page, `[Variant "diceless"] ${NAMES} [FEN "8/8/8/8/8/8/bK7/rK7 r"] *`);
    await move(page, "a1", "a2");
    await says(page, "#headline", "wins");
    await press(page, "Set up");
    await page.selectOption("#variant", "modern");
    await page.getByLabel("Red name").fill("Asha");
    await page.keyboard.press("Enter");
    await stands(page, "rR", "a1");
    await says(page, ".card", "Asha");
    await press(page, "Games");
    assert.match(await page.locator(".shelved").first().textContent(), /finishedA5B0C0D0$/);
  });

  test("a pasted game's result is not exported with another line", async () => {
    await load(page, '[Result "A: 9"] [Termination "A won"] 1. e5-e6 .. R .. R .. R');
    assert.match(await recordOf(page, "pgn4"), /Result.*Termination/s);
    await page.click('[data-ply="1"]');
    await move(page, "b5", "c5");
    await page.waitForSelector(".turn.aside");
    await press(page, "Promote");
    await says(page, ".branch", "Side line");
    assert.doesNotMatch(await recordOf(page, "pgn4"), /Result|Termination/);
  });

  test("a second tap on End turn does not pass for the next person, and Undo brings no new dice", async () => {
    await play(page, `[FEN "${OPEN}"] 55:`);
    await move(page, "b2", "b3");
    await says(page, "#end", "End turn");
    // The page's clock stands still, so that a slow machine does not stretch the gap.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const { x, y } = await middle(page.locator("#end"));
    await page.touchscreen.tap(x, y);
    await says(page, "#headline", "Blue to move");
    await page.clock.runFor(300);
    // Some browsers count the second tap as a first.
    await page.evaluate(() => document.getElementById("end").click());
    await act(page, { do: "main" });
    const turns = await turnsOf(page);
    assert.match(turns, /^1\. 55:b2b3 \d\d: \*$/);
    await page.clock.runFor(1000);
    assert.ok(await page.isEnabled("#end"));
    await page.clock.resume();
    for (let again = 0; again < 4; again++) {
      await act(page, { do: "undo" });
      await act(page, { do: "play", turn: "b2b3", revision: null });
      assert.equal(await turnsOf(page), turns);
    }
  });
});
