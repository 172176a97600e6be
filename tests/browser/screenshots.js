// Takes screenshots of every screen into a directory, at every size, light and dark.
// `docs/board.png` is the one called explained-desktop-light.png.

import { join } from "node:path";

import { launch, open, startHost } from "./harness.js";
import { SIZES, tour } from "./scenes.js";

const directory = process.argv[2];
if (!directory) throw new Error("name a directory for the screenshots");

const [browser, host] = [await launch(), await startHost()];
try {
  const page = await open(browser, host.address);
  await tour(page, async (scene) => {
    for (const [size, [width, height]] of Object.entries(SIZES).reverse()) {
      await page.setViewportSize({ width, height });
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: join(directory, `${scene}-${size}-${colorScheme}.png`) });
      }
    }
  });
} finally {
  await browser.close();
  await host.close();
}
