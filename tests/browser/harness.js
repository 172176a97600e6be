// Starts the program and Chromium. CHATURAJI and CHROMIUM name the two, if not the usual ones.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** Only a guard against hangs. */
const PATIENCE_MS = 120_000;

export const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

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
  ];
  return chromium.launch({ executablePath, args, timeout: PATIENCE_MS });
}

/** A running `chaturaji board`, with its data in a directory of its own. */
export class Board {
  data = mkdtempSync(join(tmpdir(), "chaturaji-"));

  async start(...args) {
    const program = process.env.CHATURAJI ?? beside("../../target/debug/chaturaji");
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

  async act(action) {
    const headers = { "Content-Type": "application/json" };
    const options = { method: "POST", headers, body: JSON.stringify(action) };
    const response = await fetch(`${this.address}api/action`, options);
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  /** Seats that the record does not give to an engine are people's. */
  load(record) {
    return this.act({ do: "load", record, number: 1 });
  }

  async record() {
    return (await fetch(`${this.address}api/record`)).text();
  }

  /** A tab on the board. Script errors and breaches of the page's policy collect in `errors`. */
  async open(browser, options = {}) {
    const viewport = { width: 1280, height: 800 };
    const page = await browser.newPage({ viewport, reducedMotion: "reduce", ...options });
    page.setDefaultTimeout(PATIENCE_MS);
    page.errors = [];
    page.on("pageerror", (error) => page.errors.push(error.message));
    page.on("console", (message) => {
      if (/Content Security Policy/.test(message.text())) page.errors.push(message.text());
    });
    await page.goto(this.address);
    await page.waitForSelector("body:not([inert])");
    return page;
  }
}

/** The tags that give seats to an engine. */
export const seated = (name, seats = ["Blue", "Yellow", "Green"]) =>
  seats.map((seat) => `[${seat} "${name}"]\n`).join("");

export const square = (page, name) => page.locator(`[data-square="${name}"]`);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function centre(page, name) {
  const { x, y, width, height } = await square(page, name).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Waits until a piece is drawn on a square. */
export const stands = (page, piece, name) =>
  page.waitForSelector(`.piece[data-piece="${piece}"][data-on="${name}"]`);

/** Waits until an element holds some text. */
export const says = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();
