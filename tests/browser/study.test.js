// Studying: the tree, entered games, the table of rolls, the editor and the story.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, describe, test } from "node:test";

import {
  act,
  beside,
  closed,
  load,
  middle,
  move,
  open,
  paste,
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
  turnsOf,
  type,
} from "./harness.js";
import { TRIUMPH } from "./scenes.js";

describe("study", () => {
  const table = shared();
  let page;
  before(() => (page = table.page));

  const turns = (tab = page) => turnsOf(tab);
  const listed = (count, tab = page) =>
    tab.waitForFunction((count) => document.querySelectorAll(".turn").length === count, count);
  const cell = (name, tab = page) => tab.locator(`#editor-board [data-name="${name}"]`);

  test("another turn makes a side line, which is commented, promoted, deleted and restored", async () => {
    await load(page, "35:a2a3 55:b5c5 55:");
    await page.click('[data-ply="1"]');
    await press(page, "Analysis");
    await move(page, "b6", "c6");
    await press(page, "End turn");
    await says(page, ".branch", "Main line");
    await page.keyboard.press("c");
    await page.keyboard.type("<b>bold</b>");
    await page.keyboard.press("Escape");
    await says(page, "#comment", "<b>bold</b>");
    assert.match(await turns(), /55:b5c5 \(55:b6c6 \{<b>bold<\/b>\}\)/);

    await press(page, "Promote");
    await says(page, ".branch", "Side line");
    const promoted = await turns();
    assert.match(promoted, /55:b6c6 \{<b>bold<\/b>\} \(55:b5c5\)/);
    await press(page, "Delete");
    await says(page, "#toast", "Deleted 1 turn");
    assert.doesNotMatch(await turns(), /b6c6/);
    await page.keyboard.press("u");
    await stands(page, "bP", "c6");
    await page.reload();
    await says(page, "#comment", "bold");
    assert.equal(await turns(), promoted);
    await page.click(".branch");
    await stands(page, "bP", "c5");
  });

  test("a game is entered by typing and by mouse, corrected, listed and reviewed as entered", async () => {
    await press(page, "Enter a game");
    await page.locator("#entry-names input").first().fill("Asha");
    await page.selectOption("#entry-variant", "chaturaji");
    await press(page, "Start entering");
    await closed(page);
    await type(page, "35 a2a3 b1c3");
    await listed(1);
    await press(page, "First die 5, pawn or king");
    await press(page, "Second die 5, pawn or king");
    await move(page, "b5", "c5");
    await says(page, "#end", "End turn");
    await page.keyboard.press("e");
    await listed(2);
    await page.keyboard.type("25");
    await page.waitForSelector(".movable");
    await type(page, "e7e6");
    await listed(3);
    await type(page, "55 h1h8");
    await says(page, "#typed-error", "h1h8");
    assert.equal(await page.inputValue("#typed"), "55 h1h8");

    await press(page, "First turn");
    await says(page, "#detail", "can correct the record");
    await type(page, "35 b2b3");
    assert.match(await turns(), /^1\. 35:a2a3b1c3 \(35:b2b3\)/);
    await press(page, "Correct the record");
    await says(page, "#toast", "Corrected, with 2 later turns");
    assert.match(await turns(), /^1\. 35:b2b3 \(.*35:a2a3b1c3 .*\) 55:b5c5 25:e7e6 \*/);
    await press(page, "Review");
    await says(page, "#recaps", "Asha");
    assert.doesNotMatch(await recordOf(page), /Chaturaji level/);
    await press(page, "New game");
    await press(page, "Games");
    await says(page, ".shelved", /Record · chaturaji · 3 turns.*Asha/);
  });

  test("before the throw, each of the ten rolls has its best turn", async () => {
    await load(page, '[FEN "7yK/8/8/3bK4/8/gK7/8/1rN1rE3rK r"] 22:');
    await press(page, "All rolls");
    await says(page, "#rolls-head", "The lead is");
    assert.equal(await page.locator(".roll").count(), 10);
    await page.getByRole("button", { name: /^With 3 and 4: .*takes Blue king/ }).click();
    await stands(page, "rE", "d5");
  });

  test("the editor takes drags, keys and points, says what is illegal, and keeps its draft", async () => {
    await play(page, "35:");
    await press(page, "Edit position");
    await press(page, "Clear");
    await page.getByRole("button", { name: "Red king", exact: true }).dragTo(cell("d4"));
    await press(page, "Red king");
    await cell("a1").click();
    await says(page, "#editor-error", /Red.*king/);
    assert.ok(await page.isDisabled("#editor-play"));
    await page.keyboard.press("Escape");
    await press(page, "Edit position");
    await cell("a1").click();
    await press(page, "Blue horse");
    await cell("a1").focus();
    for (const key of ["ArrowUp", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await page.getByLabel("Blue points").fill("7");
    await page.selectOption("#editor-seat", "b");
    await says(page, "#editor-note", "This position is legal");
    await press(page, "Analyse");
    await stands(page, "bN", "b2");
    assert.match(await recordOf(page), /FEN "8\/8\/8\/8\/3rK4\/8\/1bN6\/8 b 0,7,0,0 /);
  });

  test("a phone edits a position, enters a turn and tries a side line by touch", async () => {
    const small = await open(table.browser, table.host.address, phone(390, 844));
    const tap = (name) => small.getByRole("button", { name, exact: true }).tap();
    await play(small, '[Variant "diceless"] *');
    await tap("Edit position");
    await swipe(small, await middle(cell("b1", small)), await middle(cell("d4", small)));
    await cell("a2", small).tap();
    await cell("a4", small).tap();
    await tap("Enter turns");
    await stands(small, "rN", "d4");
    for (const name of ["a4", "a3", "d4", "f5"]) await square(small, name).tap();
    await listed(1, small);
    await tap("Previous turn");
    await tap("Analysis");
    await stands(small, "rN", "d4");
    await small.waitForSelector("#analysis");
    for (const name of ["d4", "e6"]) await square(small, name).tap();
    await small.locator(".branch").tap();
    await stands(small, "rN", "f5");
    assert.match(await turns(small), /d4f5 \((1\. )?d4e6\)/);
    assert.deepEqual(small.errors, []);
    await small.context().close();
  });

  test("a triumph and a promotion are announced, explained and marked", async () => {
    await play(page, `[Red "Asha"] [Variant "diceless"] [FEN "${TRIUMPH}"] *`);
    await move(page, "c3", "e5");
    await says(page, "#story", "Triumph of the boat: Asha");
    await says(page, "#announcer", "takes the other three");
    await page.waitForSelector(".turn .event.triumph");
    await page.waitForSelector(".turn .event.promotion");
  });

  test("a game from chess.com offers its review, and a position lands in analysis", async () => {
    await paste(page, readFileSync(beside("../pgn4/clocks.pgn4"), "utf8"));
    await press(page, "Review the game");
    await page.locator("#recaps .link").first().click();
    await says(page, "#slip", /lost .* places/);
    await says(page, ".turn .site", /[d-k]\d+[-x]/);
    await press(page, "Games");
    const fen4 = await page.inputValue("#fen4");
    await page.keyboard.press("Escape");
    await paste(page, fen4);
    await says(page, "#lines .line", /[d-k]\d+[-x]/);
  });

  test("an arrow counts though it follows Home before the answer to that", async () => {
    await load(page, "55:a2a3 55:b5c5 55:h7h6 *");
    await page.evaluate(() => {
      for (const key of ["Home", "ArrowRight"])
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    });
    await page.waitForSelector('[data-ply="1"][aria-current]');
  });

  test("a double click or a stray key does one thing", async () => {
    await play(page, "35:a2a3 55:");
    await move(page, "b5", "c5");
    await says(page, "#end", "End turn");
    await page.dblclick("#undo", { delay: 100 });
    await stands(page, "bP", "b5");
    assert.match(await turns(), /^1\. 35:a2a3 55: \*/);

    await play(page, '[Red "A"] [Blue "B"] [Yellow "C"] [Green "D"] 55:a2a3 55:');
    await press(page, "New game");
    await says(page, "#toast", "The last game is kept");
    assert.match(await recordOf(page), /\[Red "A"\].*\[Green "D"\]/s);

    await play(page, "55:");
    await move(page, "d2", "d3");
    await says(page, "#end", "End turn");
    await page.keyboard.press("Space");
    await page.evaluate(() => {
      window.presses = 0;
      document.getElementById("end").addEventListener("click", () => window.presses++);
    });
    await page.dblclick("#end", { delay: 100 });
    await page.waitForSelector(".turn");
    assert.match(await turns(), /^1\. 55:d2d3 /);
    assert.equal(await page.evaluate(() => window.presses), 1);
  });

  test("Enter in a name under Players changes that, and keeps the move that is made", async () => {
    await play(page, "55:");
    await move(page, "a2", "a3");
    await says(page, "#end", "End turn");
    await press(page, "Players");
    await page.getByLabel("Red name").fill("Asha");
    await page.keyboard.press("Enter");
    await says(page, ".card", "Asha");
    await says(page, "#end", "End turn");
  });

  test("a review says how far it goes, and a forced pass wipes no marks", async () => {
    await play(
      page,
      `${seated("Chaturaji level 0")} 35:a2a3 55:b5c5 55:e7e6 55:g1f1 44:0000 22:0000 22:0000 22:0000 35:`,
    );
    await page.waitForSelector('[data-square="c5"].moved');
    await press(page, "Review");
    await page.waitForSelector("#findings");
    await act(page, { do: "play", turn: "b2b3", revision: null });
    await says(page, "#reach", "covers 8 of this line's 9");
  });
});
