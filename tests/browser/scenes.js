// Every screen of the board, for the tests of layout and for screenshots.

import { readFileSync } from "node:fs";

import { act, beside, load, play, press, says } from "./harness.js";

export const SIZES = {
  desktop: [1280, 800],
  small: [320, 568],
  phone: [390, 844],
  wide: [844, 390],
};

export const TRIUMPH = "rP3yK3/1rP6/8/bK2gB4/3yBbB2gK/2rB5/8/3rK3bP r";

const read = (name) => readFileSync(beside(name), "utf8");

const VERDICT = ["#judgement", "#retry", "#next-mistake"];
const TURN = ["#dice .die", ".turn[aria-current]"];

/** Opens Coach, and gives it files with these names and texts. */
export async function addGames(page, files) {
  await press(page, "Coach");
  const file = ([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.setInputFiles("#many-files", Object.entries(files).map(file));
}

/**
 * Goes through the screens, and calls `visit` with the name of each and with what a person came to it for.
 * That is in two lists: for every window, and for those of a phone's size or more.
 */
export async function tour(page, visit) {
  await play(page, read("middlegame.pgn"));
  await visit("play", TURN, ["#kind-name", "#undo"]);
  for (const dialog of ["Set up", "Enter a game", "Edit position", "Games", "Rules"]) {
    await press(page, dialog);
    await page.waitForSelector("dialog[open]");
    await visit(dialog.toLowerCase().split(" ")[0], [], []);
    await page.keyboard.press("Escape");
  }
  await act(page, { do: "step", by: -1 });
  await press(page, "Analysis");
  await act(page, { do: "type", text: "44:0000", revision: null });
  await says(page, "#rolls-head", "The lead is");
  await visit("rolls", [], ["#rolls-head"]);
  await press(page, "Comment");
  await page.fill("#comment-text", "Safer than the game.");
  await visit("comment", [], []);
  await press(page, "Done");
  await says(page, "#comment", "Safer");
  await act(page, { do: "main" });
  await says(page, "#depth", /Depth ([4-9]|\d\d)/);
  await visit("analysis", ["#dice .die"], ["#lines .line:first-child", "#roll-out"]);
  await press(page, "Analysis");
  await press(page, "Review");
  await page.waitForSelector("#findings");
  await press(page, "Next mistake");
  await says(page, "#slip", "lost");
  await visit("review", VERDICT, TURN);
  await press(page, "Try again");
  await says(page, "#grade", "Find a better");
  await visit("retry", VERDICT, ["#dice .die", "#end"]);
  await press(page, "Show best");
  await says(page, "#depth", /Depth ([4-9]|\d\d)/);
  await visit("best", VERDICT, ["#coach-lines"]);
  await press(page, "Roll out");
  await says(page, "#lines .lead", "±");
  await press(page, "Stop rollout");
  await says(page, "#roll-out", "Close");
  await visit("rollout", VERDICT, ["#verdict"]);
  await load(page, read("../pgn4/clocks.pgn4"));
  await act(page, { do: "review", effort: "quick" });
  await page.waitForSelector("#findings");
  await press(page, "Next mistake");
  await says(page, "#slip", "lost");
  await visit("modern", VERDICT, [".turn[aria-current]"]);
  await act(page, { do: "visit", ply: 33 });
  await says(page, "#slip", "leaves the king");
  await press(page, "Show best");
  await says(page, '#depth[aria-busy="false"]', "Depth");
  await visit("explained", VERDICT, ["#coach-lines"]);
  await page.locator("#coach-lines .strip button").nth(1).click();
  await page.waitForSelector("#main.previewing");
  await visit("line", VERDICT, ["#previewing"]);
  await addGames(page, { "ada.pgn": '[Red "Ada"] 22:0000 55:b5c5 *' });
  await page.selectOption("#pupil", "Ada");
  await says(page, "#reviewed", "0 of 1");
  await press(page, "Review the rest");
  await says(page, "#reports", "missing captures");
  await visit("coach", [], ["#practise"]);
  await press(page, "Practise");
  await press(page, "Show answer");
  await says(page, "#puzzle-words", "The game had");
  await visit("puzzle", ["#puzzle-grade", "#next-puzzle"], ["#dice .die"]);
  await play(page, "22:");
  await press(page, "Tutor");
  await page.waitForSelector('#use-tutor[aria-pressed="true"]');
  await press(page, "Pass");
  await says(page, "#tutor-words", "king");
  await visit("tutor", ["#tutor-words", "#take-back"], []);
  await load(page, `[Mode "OTB"] [Red "Asha"] [FEN "${TRIUMPH}"] 22:c3e5`);
  await visit("loaded", [], ["#kind-name", "#play-on", "#story"]);
  await press(page, "Play from here");
  await visit("seat", [], ["#seat-choice", "#setup-submit"]);
  await page.keyboard.press("Escape");
  await press(page, "Enter turns");
  await page.waitForSelector('[data-mode="entering"]');
  await visit("entered", [], ["#picker", "#typed"]);
}
