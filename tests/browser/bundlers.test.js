// The first example of the README in the folder PACKAGE, built as a web project builds it, and run.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, describe, test } from "node:test";
import { promisify } from "node:util";

import * as vite from "vite";
import webpack from "webpack";

import { launch } from "./harness.js";
import { Site } from "./site.js";

const folder = process.env.PACKAGE;
const TO_MODERN = 'engine.postMessage("setoption name UCI_Variant value modern\\ngo depth 1");';

const pageOf = (script) => `<!doctype html><script type="module" src="${script}"></script>`;

describe("the package's first example", { skip: !folder, timeout: 600_000 }, () => {
  let browser, project;
  const write = (name, text) => writeFileSync(join(project, name), text);

  before(async () => {
    project = mkdtempSync(join(tmpdir(), "chaturaji-"));
    const [, example] = readFileSync(join(folder, "README.md"), "utf8").match(/```js\n(.*?)```/s);
    write("main.js", `${example}\nwindow.toModern = () => { ${TO_MODERN} };`);
    write("index.html", pageOf("./main.js"));
    write("package.json", '{"type": "module"}');
    const flags = ["--install-links", "--offline", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", ...flags, resolve(folder)], { cwd: project });
    browser = await launch();
  });
  after(async () => {
    await browser?.close();
    rmSync(project, { recursive: true });
  });

  /** The example must give a turn, and then one with the other net. */
  async function plays(address) {
    const page = await browser.newPage();
    const answer = () =>
      new Promise((resolve, reject) => {
        page.on("pageerror", reject);
        page.on("console", (line) => /^bestmove|error/.test(line.text()) && resolve(line.text()));
      });
    for (const ask of [() => page.goto(address), () => page.evaluate(() => window.toModern())]) {
      const [line] = await Promise.all([answer(), ask()]);
      assert.match(line, /^bestmove (0000|([a-h][1-8]){2,4})$/);
    }
    await page.close();
  }

  async function playsFrom(output, context) {
    const site = await new Site(join(project, output)).start();
    context.after(() => site.close());
    await plays(site.address);
  }

  test("it runs after vite build", async (context) => {
    await vite.build({ root: project, base: "./", logLevel: "warn" });
    await playsFrom("dist", context);
  });

  test("it runs in Vite's development server", async (context) => {
    const options = { root: project, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } };
    const server = await (await vite.createServer(options)).listen();
    context.after(() => server.close());
    await plays(server.resolvedUrls.local[0]);
  });

  test("it runs after webpack", async (context) => {
    const output = { path: join(project, "packed") };
    const stats = await promisify(webpack)({
      context: project,
      entry: "./main.js",
      mode: "production",
      output,
    });
    assert.deepEqual(stats.toJson().errors, []);
    const [script] = stats.toJson().entrypoints.main.assets;
    write("packed/index.html", `<!doctype html><script src="${script.name}"></script>`);
    await playsFrom("packed", context);
  });

  test("a program may ask for the package's files by name", () => {
    for (const name of ["chaturaji.js", "chaturaji.wasm", "default.net", "modern.net"]) {
      const found = createRequire(join(project, "main.js")).resolve(`chaturaji/${name}`);
      assert.ok(readFileSync(found).equals(readFileSync(join(folder, name))), name);
    }
  });
});
