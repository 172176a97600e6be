// The coach: verdicts with their lines, the tutor, many games, puzzles and openings.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { before, describe, test } from "node:test";

import {
  act,
  beside,
  boxOf,
  load,
  move,
  paste,
  play,
  press,
  program,
  recordOf,
  says,
  seated,
  shared,
  stands,
  turnsOf,
} from "./harness.js";
import { addGames } from "./scenes.js";

describe("coach", () => {
  const table = shared();
  let page;
  before(() => (page = table.page));

  const step = (label, index) =>
    page.getByRole("group", { name: label, exact: true }).getByRole("button").nth(index).click();

  test("both lines of a blunder are stepped through, and the game stays as it is", async () => {
    await load(page, '[Red "Ada"] 22:0000 55:b5c5 *');
    const record = await recordOf(page);
    await press(page, "Review");
    await page.waitForSelector("#recaps .link");
    await act(page, { do: "visit", ply: 1 });
    await says(page, "#grade", "Red's blunder");
    assert.doesNotMatch(await page.textContent("#coach"), /a5/);
    assert.doesNotMatch(await page.textContent("#recaps"), /a5/);
    await press(page, "Show best");
    await says(page, "#slip", "take Blue's king on a5");
    await says(page, "#lines .line:first-child", "a5");
    await step("Best", 0);
    await stands(page, "rB", "a5");
    await page.keyboard.press("ArrowLeft");
    await stands(page, "bK", "a5");
    await step("Played", 0);
    const leave = await boxOf(page.locator("#previewing"));
    assert.ok(leave.height < 40, "the button covers the board");
    await press(page, "Leave this line");
    await page.waitForSelector("#main:not(.previewing)");
    assert.equal(await recordOf(page), record);
  });

  test("verdicts show while a review goes on, and its effort is remembered", async () => {
    await load(page, readFileSync(beside("../pgn4/clocks.pgn4"), "utf8"));
    await act(page, { do: "review", effort: "deep" });
    await says(page, "#grade", /[1-9]\d* mistakes? so far/);
    await page.selectOption("#effort", "quick");
    await page.waitForSelector("#recaps .link");
    await load(page, "22:0000 *");
    await press(page, "Review");
    await says(page, "#grade", "blunder");
    assert.equal(await page.inputValue("#effort"), "quick");
  });

  test("the board's verdicts are those of the command", async () => {
    const file = beside("../pgn4/clocks.pgn4");
    const args = ["review", file, "--effort", "quick", "--json", "-"];
    const { turns } = JSON.parse(execFileSync(program, args, { stdio: "pipe" })).games[0];
    await load(page, readFileSync(file, "utf8"));
    await act(page, { do: "review", effort: "quick" });
    await page.waitForSelector("#findings");
    const { slips } = JSON.parse(await recordOf(page, "review"));
    assert.deepEqual(
      slips.map((slip) => [slip.ply + 1, slip.class, slip.reason]),
      turns.filter((it) => it.class).map((it) => [it.turn, it.class, it.reason.text]),
    );
  });

  test("analysis names the threats on request", async () => {
    await paste(page, "7yK/8/8/3bE3bK/8/gK7/8/3rN3rK r");
    await press(page, "Threats");
    await says(page, "#threats", /Blue threatens to take Red's horse on d1, with 7 throws in 16/);
    await page.keyboard.press("x");
    await page.waitForSelector("#threats", { state: "hidden" });
  });

  test("the tutor stops a blunder, says why, and takes it back", async () => {
    await play(page, `[Red "Ada"] ${seated("Chaturaji level 0")} 22:`, 20);
    await press(page, "Tutor");
    await page.waitForSelector('#use-tutor[aria-pressed="true"]');
    await press(page, "Pass");
    await says(page, "#tutor-words", "Blue's king");
    assert.match(await turnsOf(page), /^1\. 22:0000 (\d\d: )?\*/);
    await press(page, "Take it back");
    await move(page, "a1", "c3");
    await move(page, "c3", "a5");
    await page.waitForSelector('[data-ply="4"]');
    assert.ok(await page.isHidden("#tutor"));
    await press(page, "Tutor");
  });

  test("many games are added, reviewed and practised, and a name stays text", async () => {
    const name = "<b>Eve</b>";
    await load(page, "35:a2a3 *");
    await addGames(page, {
      "one.pgn": `[Red "${name}"] [Blue "<i>Bo</i>"] [Date "2026.03.01"] 22:0000 55:b6c6 *`,
      "two.pgn": `[Red "${name}"] 22:a1c3c3a5 *`,
      "three.json": '{"games": []}',
    });
    await says(page, "#import-note", /one.pgn: Added 1 game.\s+two.pgn: Added 1 game/);
    await says(page, "#progress-error", /three.json: .*JSON/);
    await page.selectOption("#pupil", { label: `${name} (2 games)` });
    await says(page, "#reviewed", "0 of 2 games");
    await press(page, "Review the rest");
    await says(page, "#reports", "missing captures");
    await press(page, "Practise");

    await says(page, "#puzzle-grade", "Find the best turn for Red");
    await says(page, "#puzzle-words", "From round 1 against <i>Bo</i>, 2026.03.01.");
    await press(page, "Pass");
    await says(page, "#puzzle-grade", "That is a blunder");
    await press(page, "Next puzzle");
    await says(page, "#puzzle-grade", "Find the best turn for Red");
    await move(page, "a1", "c3");
    await move(page, "c3", "a5");
    await says(page, "#puzzle-grade", "Solved");
    await press(page, "Finish");
    await says(page, "#toast", "the last puzzle");
    assert.match(await turnsOf(page), /^1\. 35:a2a3 /);
  });

  test("the reviews of many games go on after a reload", async () => {
    const game = readFileSync(beside("middlegame.pgn"), "utf8").replace("Guest", "Ida");
    await addGames(page, { "ida.pgn": game });
    await page.selectOption("#pupil", { label: "Ida (1 game)" });
    await says(page, "#reviewed", "0 of 1 game");
    await page.selectOption("#batch-effort", "deep");
    await press(page, "Review the rest");
    await page.waitForSelector("#batch");
    await page.reload();
    await press(page, "Coach");
    await says(page, "#reviewed", "1 of 1 game");
    await page.keyboard.press("Escape");
  });

  test("analysis shows what was played in the saved games, and plays it", async () => {
    await act(page, { do: "import", record: "1. g5-g6 .. R .. R .. R" });
    await act(page, { do: "study", variant: "modern", fen: "" });
    await page.click("#explorer summary");
    await says(page, "#explorer-rows tr", /g5-g6\s*1\s*1.00\s*100%/);
    await page.locator("#explorer-rows button", { hasText: "g5-g6" }).click();
    await says(page, ".branch, .turn", "g5-g6");
  });
});
