// Starts a host and Chromium. CHATURAJI and CHROMIUM name the programs, if not the usual ones.
// With SITE, the host is the static site in that folder.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

import { Site } from "./site.js";

/** Only a guard against hangs. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

/** Delays every answer of `chaturaji board`, so that a test which forgets to wait for one fails each time. */
const LATENCY_MS = Number(process.env.LATENCY_MS ?? 0);

export const isSite = process.env.SITE !== undefined;

export const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

export const program = process.env.CHATURAJI ?? beside("../../target/debug/chaturaji");

/** A name for this computer under which a page is not trusted as one from `localhost` is. */
export const PLAIN_HOST = "plain.test";

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH; set CHROMIUM");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`,
  ];
  return chromium.launch({ executablePath, args, timeout: 120_000 });
}

/** A running `chaturaji board`, with its data in a directory of its own. */
export class Board {
  data = mkdtempSync(join(tmpdir(), "chaturaji-"));

  async start(...args) {
    const port = this.address ? new URL(this.address).port : "0";
    this.process = spawn(program, ["board", "--no-open", "--port", port, ...args], {
      env: { ...process.env, CHATURAJI_DATA: this.data },
      stdio: ["ignore", "pipe", "inherit"],
    });
    await once(this.process, "spawn");
    for await (this.address of createInterface(this.process.stdout)) return this;
    throw new Error("the board printed no address");
  }

  async stop() {
    if (this.process.kill()) await once(this.process, "exit");
  }

  async close() {
    await this.stop();
    rmSync(this.data, { recursive: true });
  }
}

export const startHost = (...args) => (isSite ? new Site() : new Board()).start(...args);

/** A tab in a profile. Script errors and breaches of the page's policy collect in `errors`. */
export async function openTab(profile, address) {
  const page = await profile.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.message));
  page.on("console", (message) => {
    if (/Content Security Policy/.test(message.text())) page.errors.push(message.text());
  });
  await page.goto(address);
  await page.waitForSelector("body:not([inert])");
  if (LATENCY_MS > 0) {
    const session = await profile.newCDPSession(page);
    const unlimited = { offline: false, downloadThroughput: -1, uploadThroughput: -1 };
    await session.send("Network.enable");
    await session.send("Network.emulateNetworkConditions", { ...unlimited, latency: LATENCY_MS });
  }
  return page;
}

export function newProfile(browser, options = {}) {
  return browser.newContext({
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    ...options,
  });
}

/** A tab in a new profile. */
export const open = async (browser, address, options) =>
  openTab(await newProfile(browser, options), address);

/** The host, browser and tab that the tests of a suite share, since they are dear. */
export function shared(options = {}, args = []) {
  const it = {};
  before(async () => {
    it.browser = await launch();
    it.host = await startHost(...args);
    it.page = await open(it.browser, it.host.address, options);
  });
  afterEach(async () => {
    await it.page.evaluate(() =>
      document.querySelectorAll("dialog").forEach((dialog) => dialog.close()),
    );
    assert.deepEqual(it.page.errors.splice(0), []);
  });
  after(async () => {
    await it.browser?.close();
    await it.host?.close();
  });
  return it;
}

/** Sends an action in the present revision, as the page does, and waits until it shows. */
export function act(page, action) {
  return page.evaluate(async (action) => {
    const { attempt } = await import(new URL("api.js", location));
    await attempt(({ revision }) => ("revision" in action ? { ...action, revision } : action));
  }, action);
}

export const load = (page, record) => act(page, { do: "load", record, number: 1 });

/** Loads a record and plays on, with the engines that it names and people in the other seats. */
export async function play(page, record, pace = 800) {
  await load(page, record);
  await page.evaluate(async (pace) => {
    const { attempt } = await import(new URL("api.js", location));
    await attempt(({ players }) => ({ do: "play-on", players, pace }));
  }, pace);
}

/** Loads a text as a person does. */
export async function paste(page, text) {
  await press(page, "Games");
  await page.fill("#record", text);
  await press(page, "Load");
  await closed(page);
}

export const closed = (page) => page.waitForSelector("dialog[open]", { state: "detached" });

/** Types a turn, and waits until it is taken or refused. */
export async function type(page, text) {
  const known = await page.getAttribute("#main", "data-revision");
  await page.fill("#typed", text);
  await page.press("#typed", "Enter");
  await page.waitForSelector(`#main:not([data-revision="${known}"]), #typed-error:not(:empty)`);
}

/** The turns of the record, on one line. */
export const turnsOf = async (page) => (await recordOf(page)).split("\n\n")[1].replace(/\s+/g, " ");

export function recordOf(page, kind = "record") {
  return page.evaluate(async (kind) => {
    const { request } = await import(new URL("api.js", location));
    return (await request(`api/${kind}`)).text();
  }, kind);
}

/** The tags that give seats to an engine. */
export const seated = (name, seats = ["Blue", "Yellow", "Green"]) =>
  seats.map((seat) => `[${seat} "${name}"]\n`).join("");

export const square = (page, name) => page.locator(`[data-square="${name}"]`);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Where an element is, once it shows. */
export async function boxOf(element) {
  await element.waitFor();
  return element.boundingBox();
}

export async function middle(element) {
  const { x, y, width, height } = await boxOf(element);
  return { x: x + width / 2, y: y + height / 2 };
}

export const centre = (page, name) => middle(square(page, name));

/** Waits until a piece is drawn on a square. */
export const stands = (page, piece, name) =>
  page.waitForSelector(`.piece[data-piece="${piece}"][data-on="${name}"]`);

/** Waits until an element holds some text. */
export const says = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();

export async function move(page, from, to) {
  await square(page, from).and(page.locator(".movable")).click();
  await square(page, to).click();
}

/** Drags a finger from one point to another. */
export async function swipe(page, from, to) {
  const touch = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) =>
    touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", from);
  await send("touchMove", to);
  await send("touchEnd");
}

export const phone = (width, height) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});
