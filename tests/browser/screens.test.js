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

/** Runs in the page: what scrolls sideways, what is too small to read, and which of these parts are out of view. */
async function misfits(selectors) {
  for (const scroller of [document.documentElement, document.querySelector("aside")])
    scroller?.scrollTo(0, 0);
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  const wide = [...document.querySelectorAll("html, aside, #turns, dialog[open]")].filter(
    (element) => element.scrollWidth > element.clientWidth,
  );
  const missing = selectors.filter((selector) => !document.querySelector(selector));
  const parts = selectors.flatMap((selector) => [...document.querySelectorAll(selector)]);
  const bar = document.getElementById("steps")?.getBoundingClientRect();
  const isUnderBar = ({ left, bottom }) => bar && left >= bar.left && bottom > bar.top + 2;
  const covered = parts.filter(
    (it) => it.closest("aside") && isUnderBar(it.getBoundingClientRect()),
  );
  const tiny = [...document.querySelectorAll("#main :not(svg, svg *)")].filter(
    (it) =>
      it.offsetParent &&
      [...it.childNodes].some((node) => node instanceof Text && node.data.trim()) &&
      parseFloat(getComputedStyle(it).fontSize) < 12,
  );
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
    ...[...hidden.flat(), ...covered].map((it) => `${name(it)} is out of view`),
    ...missing.map((selector) => `${selector} is missing`),
    ...tiny.map((it) => `${name(it)} has text under 12 px`),
  ];
}

describe("screens", () => {
  const table = shared();

  /** `partsAt` gives what must be in view at a size. */
  async function inspect(page, scene, partsAt) {
    const found = [];
    for (const [size, [width, height]] of Object.entries(SIZES).reverse()) {
      await page.setViewportSize({ width, height });
      const faults = await page.evaluate(misfits, partsAt(size));
      if (size === "small" || size === "desktop") {
        await page.emulateMedia({ colorScheme: size === "small" ? "dark" : "light" });
        faults.push(...(await seriousFaults(page)));
      }
      found.push(...faults.map((fault) => `${scene}, ${size}: ${fault}`));
    }
    return found;
  }

  test("each shows the board and what a person came for, with no serious fault by axe", async () => {
    const found = [];
    await tour(table.page, async (scene, always, withRoom) => {
      const isReview = always.includes("#judgement");
      const onDesktop = [
        ...(isReview ? ["#chart"] : []),
        ...(["best", "rollout"].includes(scene) ? [".line"] : []),
      ];
      const more = { desktop: [...withRoom, ...onDesktop], phone: withRoom };
      const partsAt = (size) => ["#board", ...always, ...(more[size] ?? [])];
      found.push(...(await inspect(table.page, scene, partsAt)));
      if (scene !== "review") return;
      // There is room for a verdict that gives its reason.
      const reason = " The elephant is left to Blue's horse in seven throws of sixteen.".repeat(2);
      await table.page.evaluate((text) => document.getElementById("slip").append(text), reason);
      for (const [width, height] of [SIZES.phone, SIZES.desktop]) {
        await table.page.setViewportSize({ width, height });
        found.push(...(await table.page.evaluate(misfits, [...always, "#dice .die"])));
      }
    });
    assert.deepEqual(found, []);
  });

  test("so does the page of a review, whose tables fit a phone and whose links find their diagrams", async () => {
    const page = await table.browser.newPage();
    for (const game of ["middlegame.pgn", "../pgn4/clocks.pgn4"]) {
      const args = ["review", beside(game), "--depth", "2", "--html", "-"];
      await page.setContent(execFileSync(program, args, { encoding: "utf8", stdio: "pipe" }));
      await page.click("summary");
      assert.deepEqual(await inspect(page, "review", () => ["h1"]), []);
      await page.setViewportSize({ width: 390, height: 844 });
      const cut = await page.$$eval(".scroll, td:not(.name, .seat)", (all) =>
        all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent),
      );
      assert.deepEqual(cut, []);
      const target = await page.locator('a[href^="#blunder"]').first().getAttribute("href");
      assert.equal(await page.locator(`${target} .diagram`).count(), 1);
    }
  });

  test("the dark theme has the same colours by choice as by the system's setting", async () => {
    const { page } = table;
    const colours = async (colorScheme, theme) => {
      await page.emulateMedia({ colorScheme });
      return page.evaluate((theme) => {
        const root = document.documentElement;
        if (theme) root.dataset.theme = theme;
        const styles = [...root.computedStyleMap()].filter(([name]) => /^(--|color)/.test(name));
        delete root.dataset.theme;
        return Object.fromEntries(styles.map(([name, value]) => [name, `${value}`]));
      }, theme);
    };
    const [light, dark] = [await colours("light"), await colours("dark")];
    assert.deepEqual([light["--panel"], dark["--panel"]], ["#fff", "#272522"]);
    assert.deepEqual(await colours("light", "dark"), dark);
    assert.deepEqual(await colours("dark", "light"), light);
  });
});
