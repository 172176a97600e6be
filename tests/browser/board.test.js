// Playing, in a real browser.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import {
  act,
  beside,
  centre,
  isSite,
  load,
  move,
  open,
  phone,
  play,
  press,
  recordOf,
  says,
  seated,
  shared,
  square,
  stands,
  swipe,
} from "./harness.js";

describe("the board", () => {
  const folder = mkdtempSync(join(tmpdir(), "chaturaji-"));
  const broken = join(folder, "broken");
  const least = [
    ...["--engine", `cmd=${process.execPath}`, "name=Least"],
    `args="${beside("least-engine.js")}" "${broken}"`,
  ];
  const table = shared({ permissions: ["clipboard-read", "clipboard-write"] }, least);
  let page;
  before(() => (page = table.page));
  after(() => rmSync(folder, { recursive: true }));

  const turnsPlayed = (count) => page.waitForSelector(`[data-ply="${count}"]`);
  const marked = (mark) =>
    page.$$eval(`#squares .${mark}`, (cells) => cells.map((cell) => cell.dataset.square).sort());

  async function drag(from, to) {
    await square(page, from).and(page.locator(".movable")).hover();
    await page.mouse.down();
    const { x, y } = await centre(page, to);
    await page.mouse.move(x, y, { steps: 3 });
    await page.waitForSelector(".piece.dragged");
    await page.mouse.up();
  }

  test("one click starts a game against three engines", async () => {
    await play(page, "35:a2a3 55:");
    await press(page, "New game");
    await stands(page, "rP", "a2");
    const names = await page.locator(".card bdi").allTextContents();
    assert.deepEqual(names.sort(), [...Array(3).fill("Chaturaji level 5"), "You"]);
  });

  test("a game of modern has dead armies, places and resigning", async () => {
    await play(page, "1. f5-f6 .. R .. i10-i9");
    await stands(page, "gBishop", "h3");
    await page.waitForSelector('[data-square="a8"][aria-label="d11, Blue boat, dead"]');
    await move(page, "h2", "f3");
    await turnsPlayed(4);
    await press(page, "Resign");
    await turnsPlayed(5);
    await press(page, "Resign");
    await says(page, "#headline", "Green wins with 9");
    assert.deepEqual((await page.locator(".card .place").allTextContents()).sort(), [
      "1st",
      "=2nd",
      "=2nd",
      "=2nd",
    ]);
    const pgn4 = await recordOf(page, "pgn4");
    assert.match(pgn4, /i10-i9 \.\. Nk5-i6\n2\. R \.\. R/);
    await play(page, "35:");
  });

  test("a turn of two moves is dragged, and three engines answer", async () => {
    await play(page, `${seated("Chaturaji level 0")} 35:`);
    assert.deepEqual(await marked("movable"), ["a2", "b1", "b2", "c2", "d1", "d2"]);
    await drag("b1", "b4");
    await stands(page, "rN", "b1");
    await drag("b1", "c3");
    await page.waitForSelector('.die.used[title^="3, horse"]');
    await drag("a2", "a3");
    await turnsPlayed(4);
    assert.match(await recordOf(page), /1\. 35:b1c3a2a3 \d\d:\w+ \d\d:\w+ \d\d:\w+/);
    await says(page, "#announcer", "Red threw 3 and 5: horse b1 to c3; pawn a2 to a3.");
  });

  test("a move is taken back, a die is left unused, and the turn is undone", async () => {
    await play(page, `${seated("Chaturaji level 0")} 35:`);
    await square(page, "b1").click();
    assert.deepEqual(await marked("target"), ["a3", "c3"]);
    await square(page, "c3").click();
    await press(page, "Take back");
    await stands(page, "rN", "b1");
    await move(page, "d2", "d3");
    await press(page, "End turn");
    await turnsPlayed(2);
    assert.match(await recordOf(page), /1\. 35:d2d3 /);
    await press(page, "Undo");
    await stands(page, "rP", "d2");
    await press(page, "Redo");
    await stands(page, "rP", "d3");
  });

  test("other seats' moves stay marked, and the list steps through them", async () => {
    await play(page, "35:a2a3 55:b5c5 55:e7e6 55:g1f1 35:");
    assert.deepEqual(await marked("moved"), ["b5", "c5", "e6", "e7", "f1", "g1"]);
    await page.click('[data-ply="2"]');
    await stands(page, "yP", "e7");
    assert.deepEqual(await marked("movable"), []);
    await page.keyboard.press("ArrowLeft");
    await stands(page, "bP", "b5");
    await page.keyboard.press("End");
    await stands(page, "gP", "f1");
  });

  test("the two moves of a turn are animated one after the other", async () => {
    await play(page, "33:");
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.evaluate(() => {
      const horse = document.querySelector('[data-piece="rN"]');
      window.path = new Set();
      const note = () => window.path.add(horse.dataset.on);
      new MutationObserver(note).observe(horse, { attributeFilter: ["data-on"] });
    });
    await act(page, { do: "play", turn: "b1c3c3e4", revision: null });
    await stands(page, "rN", "e4");
    assert.deepEqual(await page.evaluate(() => [...window.path].slice(-2)), ["c3", "e4"]);
    await page.emulateMedia({ reducedMotion: "reduce" });
  });

  test("the keyboard plays, on a board turned to the person's seat", async () => {
    await play(page, `${seated("Chaturaji level 0", ["Red", "Yellow", "Green"])} 0000 55:`);
    await page.focus('#squares [tabindex="0"]');
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
    assert.equal(await focused(), "a8, Blue boat");
    for (const key of ["ArrowUp", "Enter", "ArrowUp"]) await page.keyboard.press(key);
    assert.equal(await focused(), "c8, legal target");
    await page.keyboard.press("Enter");
    await says(page, "#end", "End turn");
    await page.keyboard.press("e");
    await turnsPlayed(2);
    assert.match(await recordOf(page), / 55:b8c8 /);
  });

  test("a phone plays by tap and by touch drag, and a second tab of the program follows", async () => {
    const small = await open(table.browser, table.host.address, phone(360, 740));
    await play(small, "35:");
    await square(small, "b1").tap();
    await square(small, "c3").tap();
    await says(small, "#end", "End turn");
    await swipe(small, await centre(small, "a2"), await centre(small, "a3"));
    await stands(small, "rP", "a3");
    if (!isSite) await stands(page, "rP", "a3");
    assert.deepEqual(small.errors, []);
    await small.context().close();
  });

  test("a reload and a restart lose nothing", async () => {
    await play(page, "35:a2a3 55:");
    await move(page, "b5", "c5");
    await says(page, "#end", "End turn");
    await page.reload();
    await stands(page, "bP", "c5");
    if (isSite) return;
    await table.host.stop();
    await says(page, "#offline", "not answering");
    await table.host.start(...least);
    await page.waitForSelector("#offline", { state: "hidden" });
    await move(page, "c5", "d5");
    await turnsPlayed(2);
    assert.match(await recordOf(page), /35:a2a3 55:b5c5c5d5/);
  });

  test("a file is read as the commands read it", async () => {
    await press(page, "Games");
    const choose = (encoding, mark = "") => {
      const buffer = Buffer.from(`${mark}[Red "José"] 35:a2a3 55:`, encoding);
      return page.setInputFiles("#file", { name: "club.pgn", mimeType: "text/plain", buffer });
    };
    await choose("latin1");
    await page.getByText("club.pgn, line 1: the text is not valid UTF-8 or UTF-16").waitFor();
    await choose("utf16le");
    await page.getByText("UTF-16 without a byte-order mark").waitFor();
    await choose("utf16le", "\uFEFF");
    await page.waitForFunction(() => document.querySelector("#record").value.includes("José"));
    await press(page, "Load");
    await page.locator("#games").waitFor({ state: "hidden" });
    assert.match(await recordOf(page), /\[Red "José"\]/);
  });

  test("a record is saved and loaded, and its names and comments stay text", async () => {
    const markup = "<img src=x onerror=alert(1)>";
    await play(page, `[Red "${markup}"] ${seated("Least", ["Green"])} 35:a2a3 {${markup}} 55:`);
    await press(page, "Games");
    await press(page, "Copy FEN");
    await says(page, "#copy-fen", "Copied");
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /rP5gPgE.* b 0,0/);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Save record"),
    ]);
    const file = await download.path();
    await page.keyboard.press("Escape");
    await press(page, "New game");
    await stands(page, "rP", "a2");
    await press(page, "Games");
    await says(page, ".shelved", markup);
    await page.setInputFiles("#file", file);
    await page.waitForFunction(() => document.getElementById("record").value);
    await press(page, "Load");
    await says(page, "#comment", markup);
    await says(page, ".card", markup);
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await recordOf(page), readFileSync(file, "utf8"));
  });

  test("a bad record or FEN says what is wrong, and an earlier game comes back", async () => {
    await load(page, "35:c2c3 55:");
    const record = await recordOf(page);
    await press(page, "Games");
    await page.fill("#record", "35:a2a3\n55:h1h8");
    await press(page, "Load");
    await says(page, "#games-error", /line 2.*h1h8/);
    await page.keyboard.press("Escape");
    await press(page, "Set up");
    await page.fill("#start-fen", "8/8/8 r");
    await press(page, "Start new game");
    await says(page, "#setup-error", "3 ranks");
    assert.equal(await recordOf(page), record);

    await page.fill("#start-fen", "7yP/8/8/8/8/8/gK7/rK7 r 10,0,0,0 rb,ry");
    await page.selectOption("#variant", "diceless");
    await press(page, "Start new game");
    await stands(page, "gK", "a2");
    await move(page, "a1", "a2");
    await says(page, "#status", /wins with 54.*has taken all three kings/s);
    await press(page, "Games");
    await page.locator(".shelved").first().click();
    await stands(page, "rP", "c3");
    assert.equal(await recordOf(page), record);
  });

  test("a hint is an arrow, and analysis follows dice set by hand", async () => {
    await play(page, '[FEN "7yK/8/8/3bK4/8/gK7/8/1rN1rE3rK r"] 24:');
    await press(page, "Hint");
    await page.waitForSelector("#arrows .best");
    await press(page, "Analysis");
    await press(page, "First die 3, horse");
    const best = page.locator("#lines .line").first();
    await best.filter({ hasText: "b1×a3" }).filter({ hasText: "d1×d5" }).waitFor();
    await page.waitForSelector("#arrows .other");
    assert.equal(await page.locator("#arrows .best").count(), 2);
    assert.equal(await best.locator(".forecast").count(), 4);
    await says(page, "#depth", /Depth ([2-9]|\d\d)/);
    await best.click();
    await says(page, "#detail", "Set the dice");
    await page.keyboard.type("55");
    await says(page, "#lines .line", "h8–");
    await press(page, "Analysis");
    await stands(page, "bK", "d5");
    assert.match(await recordOf(page), /\(34:\w+\) 1\. 24: \*/);
  });

  const BLUNDER = '[FEN "7yK/8/8/3bK4/8/gK7/8/1rN1rE3rK r"] 34:b1d2 22:0000 55:h8g8 55:a3a4 45:';

  test("a review charts the game, goes to a blunder, and judges a second try", async () => {
    await load(page, BLUNDER);
    await press(page, "Review");
    await page.click('#chart [data-turn="3"]');
    await stands(page, "gK", "a3");
    assert.equal(await page.locator("#chart polyline").count(), 4);
    await page.waitForSelector('[data-ply="1"][data-sign="??"]');
    await page.getByTitle("Next blunder by Red").click();
    await says(page, "#judgement", /Red's blunder.*b1–d2 lost/s);
    await press(page, "Try again");
    await says(page, "#grade", "Find a better turn for Red");
    await press(page, "Pass");
    await says(page, "#grade", "That is a blunder");
    await press(page, "Try again");
    await move(page, "d1", "d5");
    await move(page, "b1", "a3");
    await says(page, "#grade", "That is the best turn");
    assert.equal(await page.locator("#arrows path").count(), 0);
    await press(page, "Show best");
    await says(page, "#lines .line", "d1×d5");
    await press(page, "Next mistake");
    await page.waitForSelector("#analysis", { state: "hidden" });
    assert.match(await recordOf(page), /34:b1d2 .*34:d1d5b1a3\).*22:0000/s);
    await press(page, "Review");
    await page.waitForSelector("[data-sign]", { state: "detached" });
  });

  test("a rollout gives leads with intervals, marks the played turn, and can be stopped", async () => {
    await play(page, "35:a2a3 55:");
    await page.keyboard.press("Home");
    await press(page, "Analysis");
    await says(page, "#depth", "Depth");
    await press(page, "Roll out");
    await says(page, "#lines .lead", "±");
    await says(page, "#verdict", "leads so far");
    await press(page, "Stop rollout");
    await says(page, "#roll-out", "Close rollout");
    assert.match(await page.textContent("#depth"), /^[1-9]\d{0,2}\/1000 games$/);
    await says(page, "#verdict", /Stopped too early to tell|is best/);
    const drawn = (part) => page.locator(`${part} .figurines`).first().textContent();
    assert.equal(await drawn("#verdict"), await drawn("#lines"));
    await page
      .locator("#lines .line", { hasText: "played" })
      .getByRole("img", { name: /^pawn a2 to a3$/ })
      .waitFor();
    await press(page, "Close rollout");
    await says(page, "#depth", "Depth");
    await press(page, "Analysis");
  });

  test(
    "an engine that speaks the least plays, crashes and is restarted",
    { skip: isSite },
    async () => {
      await play(page, `${seated("Least")} 35:a2a3 55:`);
      await turnsPlayed(4);
      assert.match(await recordOf(page), /35:a2a3 55:b5c5 /);
      await page.click("#traffic summary");
      await says(page, "#traffic-log", /Blue > roll 5 5.*Blue < bestmove b5c5/);
      await page.click("#traffic summary");
      await play(page, "55:");
      writeFileSync(broken, "");
      await play(page, `${seated("Least")} 35:b2b3 55:`);
      await says(page, "#alerts", /Least \(Blue\) crashed/);
      rmSync(broken);
      await press(page, "Restart engine");
      await turnsPlayed(2);
      assert.match(await recordOf(page), /35:b2b3 55:b5c5 /);
    },
  );

  test("a whole game is played from the start to its end", async () => {
    await press(page, "Set up");
    await page.fill("#start-fen", "");
    await page.selectOption("#variant", "chaturaji");
    await page.selectOption("#pace", "20");
    await press(page, "Play as Red");
    for (const seat of ["Blue", "Yellow"]) {
      await page.getByLabel(`${seat} player`).selectOption("Chaturaji");
      await page.getByLabel(`${seat} level`).selectOption("20");
    }
    await page.getByLabel("Green player").selectOption(isSite ? "Chaturaji" : "Least");
    await press(page, "Start new game");
    await page.waitForSelector("#setup", { state: "hidden" });
    const place = (selector) => {
      const box = document.querySelector(selector)?.getBoundingClientRect();
      return box && [box.x + box.width / 2, box.y + box.height / 2];
    };
    let moves = 0;
    for (; ; moves++) {
      await page.waitForFunction(() => document.querySelector(".movable, .card.winner"));
      const piece = await page.evaluate(place, ".movable");
      if (!piece) break;
      await page.mouse.click(...piece);
      await page.mouse.click(...(await page.evaluate(place, ".target")));
    }
    assert.ok(moves > 0);
    await says(page, "#headline", /(wins|share the win) with \d+/);
    assert.match(await recordOf(page), /Termination "(three-kings|last-army|no-progress)"/);
  });
});
