// Takes screenshots into a directory, at desktop and phone width, light and dark.
// `docs/board.png` is the one called analysis-desktop-light.png.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Board, beside, launch, press, says, square } from "./harness.js";

const SIZES = { desktop: { width: 1280, height: 800 }, phone: { width: 375, height: 740 } };
const directory = process.argv[2];
if (!directory) throw new Error("name a directory for the screenshots");

const board = await new Board().start();
const browser = await launch();
try {
  const page = await board.open(browser);
  const shoot = async (scene) => {
    for (const [size, viewport] of Object.entries(SIZES)) {
      for (const colorScheme of ["light", "dark"]) {
        await page.setViewportSize(viewport);
        await page.emulateMedia({ colorScheme });
        const path = join(directory, `${scene}-${size}-${colorScheme}.png`);
        await page.screenshot({ path, fullPage: size === "phone" });
      }
    }
    await page.setViewportSize(SIZES.desktop);
  };
  await board.load(readFileSync(beside("middlegame.pgn"), "utf8"));
  await page.waitForSelector('[data-ply="9"]');
  await square(page, await page.locator(".movable").first().getAttribute("data-square")).click();
  await shoot("play");
  for (const dialog of ["Set up", "Games", "Rules"]) {
    await press(page, dialog);
    await shoot(dialog.toLowerCase().replace(" ", ""));
    await page.keyboard.press("Escape");
  }
  await press(page, "Analysis");
  await says(page, "#depth", /Depth ([4-9]|\d\d)/);
  await shoot("analysis");
  await press(page, "Roll out");
  await says(page, "#lines .lead", "±");
  await shoot("rollout");
  await press(page, "Analysis");
  await press(page, "Review");
  await press(page, "Next mistake");
  await says(page, "#slip", "lost");
  await shoot("review");
} finally {
  await browser.close();
  await board.close();
}
