// Every screen is accessible, and fits a phone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, test } from "node:test";

import axe from "axe-core";

import { beside, program, shared } from "./harness.js";
import { SIZES, tour } from "./scenes.js";

async function seriousFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.map(({ id, nodes }) => `${id} at ${nodes.map((node) => node.target).join(", ")}`);
}

/** Runs in the page: what scrolls sideways, and which of these parts are not wholly in view. */
async function misfits(selectors) {
  for (const scroller of [document.documentElement, document.querySelector("aside")])
    scroller?.scrollTo(0, 0);
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  const wide = [...document.querySelectorAll("html, aside, #turns, dialog[open]")].filter(
    (element) => element.scrollWidth > element.clientWidth,
  );
  const parts = selectors.flatMap((selector) => [...document.querySelectorAll(selector)]);
  const hidden = await Promise.all(
    parts.map(
      (part) =>
        new Promise((resolve) => {
          const report = ([{ intersectionRatio }]) =>
            resolve(intersectionRatio < 0.95 ? [part] : []);
          new IntersectionObserver(report).observe(part);
        }),
    ),
  );
  const name = (element) => element.id || element.className || element.tagName;
  return [
    ...wide.map((it) => `${name(it)} scrolls sideways`),
    ...hidden.flat().map((it) => `${name(it)} is out of view`),
  ];
}

describe("screens", () => {
  const table = shared();

  async function inspect(page, scene, parts) {
    const found = [];
    for (const [size, [width, height]] of Object.entries(SIZES).reverse()) {
      await page.setViewportSize({ width, height });
      const faults = await page.evaluate(misfits, size === "desktop" ? [] : parts);
      if (size === "small" || size === "desktop") {
        await page.emulateMedia({ colorScheme: size === "small" ? "dark" : "light" });
        faults.push(...(await seriousFaults(page)));
      }
      found.push(...faults.map((fault) => `${scene}, ${size}: ${fault}`));
    }
    return found;
  }

  test("each shows the board, the dice and the newest turn, with no serious fault by axe", async () => {
    const found = [];
    const parts = ["#board", "#dice .die", ".turn[aria-current]"];
    await tour(table.page, async (scene) =>
      found.push(...(await inspect(table.page, scene, parts))),
    );
    assert.deepEqual(found, []);
  });

  test("so does the page of a review, which begins with the names", async () => {
    const args = ["review", beside("middlegame.pgn"), "--depth", "2", "--html", "-"];
    const page = await table.browser.newPage();
    await page.setContent(execFileSync(program, args, { encoding: "utf8", stdio: "pipe" }));
    assert.deepEqual(await inspect(page, "review", ["h1"]), []);
  });
});
