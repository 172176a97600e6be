// Every screen of the board, for the tests of layout and for screenshots.

import { readFileSync } from "node:fs";

import { act, beside, load, press, says } from "./harness.js";

export const SIZES = {
  desktop: [1280, 800],
  small: [320, 568],
  phone: [390, 844],
  wide: [844, 390],
};

const read = (name) => readFileSync(beside(name), "utf8");

/** Goes through the screens, and calls `visit` with the name of each. */
export async function tour(page, visit) {
  await load(page, read("middlegame.pgn"));
  await visit("play");
  for (const dialog of ["Set up", "Enter a game", "Edit position", "Games", "Rules"]) {
    await press(page, dialog);
    await page.waitForSelector("dialog[open]");
    await visit(dialog.toLowerCase().split(" ")[0]);
    await page.keyboard.press("Escape");
  }
  await act(page, { do: "step", by: -1 });
  await press(page, "Analysis");
  await act(page, { do: "type", text: "44:0000", revision: null });
  await says(page, "#rolls-head", "the lead is");
  await visit("rolls");
  await press(page, "Comment");
  await page.fill("#comment-text", "Safer than the game.");
  await visit("comment");
  await press(page, "Done");
  await says(page, "#comment", "Safer");
  await act(page, { do: "main" });
  await says(page, "#depth", /Depth ([4-9]|\d\d)/);
  await visit("analysis");
  await press(page, "Roll out");
  await says(page, "#lines .lead", "±");
  await press(page, "Stop rollout");
  await visit("rollout");
  await press(page, "Analysis");
  await press(page, "Review");
  await press(page, "Next mistake");
  await says(page, "#slip", "lost");
  await visit("review");
  await press(page, "Try again");
  await says(page, "#headline", "Find a better");
  await visit("retry");
  await load(page, read("../pgn4/clocks.pgn4"));
  await page.waitForSelector("#recaps .link");
  await visit("modern");
  await load(
    page,
    '[Mode "OTB"] [Red "Asha"] [FEN "rP3yK3/1rP6/8/bK2gB4/3yBbB2gK/2rB5/8/3rK3bP r"] 22:c3e5',
  );
  await visit("entered");
}
