// What the page shows: squares by one name, sentences that stay, lists, drafts and comments.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, describe, test } from "node:test";

import {
  act,
  beside,
  boxOf,
  closed,
  load,
  move,
  paste,
  play,
  press,
  recordOf,
  says,
  seated,
  shared,
  square,
  stands,
  turnsOf,
  type,
} from "./harness.js";
import { TRIUMPH } from "./scenes.js";

const read = (name) => readFileSync(beside(name), "utf8");

describe("what is shown", () => {
  const table = shared();
  let page;
  before(() => (page = table.page));

  const edges = (board) =>
    page.$$eval(`${board} .coordinate`, (all) => all.map((it) => it.dataset.line).join(" "));
  const drafted = (name) => page.locator(`#editor-board [data-name="${name}"]`);
  const SITE_EDGES = "11 10 9 8 7 6 5 4 d e f g h i j k";

  test("in modern the edges, the list, the hint and typed moves have the site's squares", async () => {
    await load(page, "1. Ne4-f6 .. T");
    assert.equal(await edges("#board"), SITE_EDGES);
    await says(page, '[data-ply="1"]', /Ne4-f6.*Red: knight e4 to f6/);
    await says(page, '[data-ply="2"] .unseen', "Blue: out of time.");
    assert.match(await square(page, "c3").getAttribute("aria-label"), /^f6, Red knight/);
    await press(page, "Hint");
    await says(page, "#detail", /Hint: \w+ [h-k]1[01] to/);
    await type(page, "h10-h9");
    await stands(page, "yP", "e6");
  });

  test("the figures of a solved ending are marked exact, for one roll and for all", async () => {
    const fen = '[FEN "8/8/8/4gK3/8/8/8/rE2rK4 r 10,5,5,25 rb,ry"]';
    await load(page, `[Variant "diceless"] ${fen} *`);
    await act(page, { do: "analyse" });
    await says(page, "#lines .line", /exact.*\+42\.33/);
    await says(page, "#depth", "Solved");
    await load(page, `${fen} *`);
    await act(page, { do: "analyse" });
    await says(page, "#rolls", /exact/);
    await act(page, { do: "leave" });
  });

  test("resigning for second place is no win, and a typing error ends with its game", async () => {
    await load(page, "1. d5-d6");
    await act(page, { do: "analyse" });
    await page.fill("#typed", "Kg4-f5");
    await page.press("#typed", "Enter");
    await says(page, "#typed-error", "Kg4-f5");
    await load(page, '[Variant "modern"] [FEN "5gRgRgR/8/8/4gK3/8/8/8/rK6rN r 24,40,5,20 b,y"] *');
    await act(page, { do: "analyse" });
    await says(page, "#lines .line:first-child", "Resigning");
    assert.equal(await page.textContent("#typed-error"), "");
    await act(page, { do: "leave" });
    await press(page, "Hint");
    await says(page, "#detail", "save your place by resigning");
  });

  test("modern has no All rolls and no Luck, and a finished review outlasts a reload", async () => {
    await load(page, "1. d5-d6 .. e9-f9");
    await press(page, "Analysis");
    await page.waitForSelector("#typed");
    assert.ok(await page.isHidden("#clear-dice"));
    await press(page, "Analysis");
    await press(page, "Review");
    await page.waitForSelector("#accounts tr");
    const findings = await page.innerText("#findings");
    assert.doesNotMatch(findings, /Luck/);
    assert.equal(await page.locator("#accounts tr:first-child td").count(), 4);
    await page.reload();
    await page.waitForSelector("#accounts tr");
    assert.equal(await page.innerText("#findings"), findings);
  });

  test("the sentence on a triumph stays until the person's next turn is made", async () => {
    const engines = seated("Chaturaji level 0");
    await play(page, `${engines} [Variant "diceless"] [FEN "${TRIUMPH}"] *`, 20);
    await move(page, "c3", "e5");
    await page.waitForSelector('[data-ply="4"]');
    await says(page, "#headline", "Your turn");
    assert.match(await page.textContent("#story"), /Triumph of the boat/);
  });

  test("an ending of modern states its points", async () => {
    await load(page, '[Variant "modern"] [FEN "7yK/8/8/8/8/8/yP7/rK7 r"] a1a2');
    await says(page, "#detail", "Red and Yellow each get 2 points for the draw");
  });

  test("a person who is out skips to the end", async () => {
    const position = '[Variant "diceless"] [FEN "7yK/8/8/bK7/8/8/8/7gK b 0,0,0,0 - 80"]';
    // At this pace the last twenty turns would take twenty minutes.
    await play(page, `${seated("Chaturaji level 0")} ${position} *`, 60_000);
    await press(page, "Skip to the end");
    await says(page, "#headline", /wins|share the win/);
  });

  test("Show best draws the best turn, wherever the pointer rests", async () => {
    await load(page, '[FEN "7yK/8/8/3bK4/8/gK7/8/1rN1rE3rK r"] 34:b1d2');
    await press(page, "Review");
    await press(page, "Next mistake");
    await page.mouse.move(0, 0);
    await page.getByRole("button", { name: "Show best" }).press("Enter");
    const row = page.locator("#lines .line").nth(2);
    // This is how a browser tells of a row that has come to lie under a resting pointer.
    for (const event of ["pointerover", "pointerenter", "mouseover", "mouseenter", "mousemove"])
      await row.dispatchEvent(event);
    await page.waitForSelector("#arrows .other");
    assert.equal(await page.locator("#arrows .best").count(), 2);
    await page.waitForSelector('#depth[aria-busy="false"]');
    await row.hover();
    await row.hover({ position: { x: 20, y: 10 } });
    await page.waitForSelector("#arrows .pointed");
    assert.equal(await page.locator("#arrows .best").count(), 0);
    await page.mouse.move(0, 0);
  });

  test("on a phone a review's mark stands by its own turn, not by the next seat's", async (context) => {
    await page.setViewportSize({ width: 390, height: 844 });
    context.after(() => page.setViewportSize({ width: 1280, height: 800 }));
    await load(page, '[FEN "7yK/8/8/3bK4/8/gK7/8/1rN1rE3rK r"] 34:b1d2 55:d5c5');
    await press(page, "Review");
    const box = (selector) => boxOf(page.locator(selector));
    const mark = await box('[data-ply="1"] .notes[data-sign]');
    const own = await box('[data-ply="1"] .figurines');
    const next = await box('[data-ply="2"] .small-dice');
    assert.ok(mark.width > 0 && mark.x - own.x - own.width < next.x - mark.x - mark.width);
  });

  test("a file of several games shows their list, and a later paste is not asked for a number", async () => {
    await press(page, "Games");
    await page.setInputFiles("#file", beside("../pgn4/three-games.pgn4"));
    await says(page, "#contents-head", "It holds 3 games");
    await page.locator("#contents .shelved", { hasText: "Game 2" }).click();
    await closed(page);
    assert.match(await recordOf(page), /GameNr "53"/);
    await press(page, "Games");
    assert.equal(await page.locator("#contents .shelved").count(), 3);
    await page.keyboard.press("Escape");
    await paste(page, "35:c2c3");
    await stands(page, "rP", "c3");
  });

  test("clocks are on the cards and not in the comment, which keeps its line breaks", async () => {
    await load(page, read("../pgn4/clocks.pgn4"));
    assert.deepEqual(await page.locator(".card .clock").allTextContents(), Array(4).fill("1:01"));
    assert.equal(await page.textContent("#comment"), "");
    await press(page, "Comment");
    await page.fill("#comment-text", "One\nTwo");
    await press(page, "Done");
    await says(page, "#comment", "Two");
    await page.reload();
    await says(page, "#comment", "Two");
    assert.equal(await page.innerText("#comment"), "One\nTwo");
    assert.equal(await page.locator(".card .clock").count(), 4);
  });

  test("the editor has coordinates, draws an illegal FEN, and keeps its draft", async () => {
    await play(page, "35:");
    await press(page, "Edit position");
    await page.waitForSelector("#editor[open]");
    assert.equal(await edges("#editor"), "8 7 6 5 4 3 2 1 a b c d e f g h");
    await page.fill("#editor-fen", "7yK/8/8/3bB4/8/8/rP7/rKrK7 r 0,7,0,0");
    await says(page, "#editor-error", "has 9 squares");
    await drafted("b1").locator(".icon").waitFor();
    await drafted("b1").click();
    await drafted("c1").click();
    await says(page, "#editor-error", "2 kings");
    await page.selectOption("#editor-variant", "modern");
    await page.getByLabel("g8, Blue boat, dead").locator(".dead").waitFor();
    assert.equal(await edges("#editor"), SITE_EDGES);
    await page.reload();
    await press(page, "Edit position");
    await press(page, "Erase");
    await drafted("c1").click();
    await says(page, "#editor-note", "This position is legal");
    await press(page, "Play");
    assert.ok(await page.getByLabel("Play as Blue").isDisabled());
    await press(page, "Start playing");
    await closed(page);
    assert.match(
      await recordOf(page),
      /modern.*FEN "7yK\/8\/8\/3bR4\/8\/8\/rP7\/rK7 r 0,7,0,0 b,g/s,
    );
  });

  test("a pass is typed with its dice, a turn is typed after its first move, and dice are picked again", async () => {
    await load(page, '[Mode "OTB"] *');
    await press(page, "Enter turns");
    await type(page, "23 0000");
    await type(page, "35");
    await move(page, "b5", "c5");
    await says(page, "#end", "End turn");
    await type(page, "35 b5c5 a7c6");
    await type(page, "25");
    await move(page, "e7", "e6");
    await says(page, "#end", "End turn");
    await press(page, "First die 5, pawn or king");
    await move(page, "f7", "f6");
    await page.waitForSelector('[data-ply="3"]');
    assert.equal(await turnsOf(page), "1. 23:0000 35:b5c5a7c6 55:e7e6f7f6 *");
  });

  test("the FEN under Games follows a game that goes on", async () => {
    await play(page, '[Variant "diceless"] *');
    await press(page, "Games");
    await act(page, { do: "play", turn: "a2a3", revision: null });
    assert.match(await page.inputValue("#fen"), /rP5gPgE.* b 0,0/);
  });
});
