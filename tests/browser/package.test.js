// The npm package in the folder PACKAGE, under Node and in a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { EventEmitter, on } from "node:events";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";

import { beside, launch, program } from "./harness.js";
import { Site } from "./site.js";

const folder = process.env.PACKAGE;

async function start(context) {
  const { createEngine } = await import(pathToFileURL(resolve(folder, "node.js")));
  const [engine, lines] = [createEngine(), new EventEmitter()];
  context.after(() => engine.terminate());
  engine.onmessage = ({ data }) => lines.emit("line", data);
  engine.onerror = (error) => lines.emit("error", error);
  const heard = on(lines, "line");
  const next = async () => (await heard.next()).value[0];
  const until = async (pattern) => {
    const said = [];
    do said.push(await next());
    while (!pattern.test(said.at(-1)));
    return said;
  };
  return { send: engine.postMessage, next, until };
}

/** Whether a line has the words of a pattern, in which … is any one word. */
function fits(pattern, line) {
  const [wanted, found] = [pattern.split(" "), line.split(" ")];
  return (
    wanted.length === found.length && wanted.every((word, at) => word === "…" || word === found[at])
  );
}

describe("the package", { skip: !folder, timeout: 600_000 }, () => {
  test("it replays the transcripts of the protocol", async (context) => {
    const manual = readFileSync(beside("../../protocol.md"), "utf8");
    const transcripts = [...manual.matchAll(/```transcript\n(.*?)\n```/gs)].map(
      (match) => match[1],
    );
    assert.ok(transcripts.length > 5);
    for (const transcript of transcripts) {
      const engine = await start(context);
      let maySkip = false;
      for (const step of transcript.split("\n")) {
        const text = step.slice(2);
        if (step.startsWith(">")) engine.send(text);
        else if (text !== "…") {
          for (let line; !fits(text, (line = await engine.next()));) {
            const isHeartbeat = /^info nodes \d+ time \d+$/.test(line);
            assert.ok(
              isHeartbeat || (maySkip && !line.startsWith("bestmove")),
              `${line}\nis not\n${text}`,
            );
          }
        }
        if (step.startsWith("<")) maySkip = text === "…";
      }
      engine.send("quit");
    }
  });

  test("its bench has the native nodes and digest", async (context) => {
    const engine = await start(context);
    engine.send("bench");
    const fingerprint = (text) => [
      text.match(/digest \w+/)[0],
      ...text.match(/\d+ nodes(, best \w+)?/g),
    ];
    const own = (await engine.until(/ nps$/)).join("\n");
    assert.deepEqual(
      fingerprint(own),
      fingerprint(execFileSync(program, ["bench"], { encoding: "utf8" })),
    );
  });

  test("it answers while it thinks, and stops, in every variant", async (context) => {
    const engine = await start(context);
    for (const variant of ["chaturaji", "cubic", "diceless", "modern"]) {
      for (const [go, last] of [
        ["go infinite", /^bestmove \w/],
        ["go perft 30", /^nodes/],
      ]) {
        engine.send(`setoption name UCI_Variant value ${variant}\nposition startpos\n${go}`);
        await engine.until(/^info .*nodes/);
        engine.send("isready");
        assert.ok(!(await engine.until(/^readyok/)).some((line) => last.test(line)));
        engine.send("stop");
        await engine.until(last);
      }
    }
  });

  test("what it cannot do, and what is no text, gets an error", async (context) => {
    const engine = await start(context);
    for (const [message, cause] of [
      ["setoption name Threads value 2", /one thread/],
      ["setoption name EvalFile value my.net", /reads no files/],
      ["setoption name Hash value 4000", /4000/],
      ["\ud800", /unknown/],
      [{ go: true }, /unknown/],
    ]) {
      engine.send(message);
      engine.send("isready");
      assert.match((await engine.until(/^readyok/)).join("\n"), cause);
    }
  });

  test("its example plays a turn", () => {
    assert.match(
      execFileSync(process.execPath, [join(folder, "example.js")], { encoding: "utf8" }),
      /^bestmove \w+/m,
    );
  });

  test("it is a classic Web Worker and a module one", async (context) => {
    const [browser, site] = [await launch(), await new Site(folder).start()];
    context.after(() => Promise.all([site.close(), browser.close()]));
    const page = await browser.newPage();
    await page.goto(`${site.address}package.json`);
    const answers = await page.evaluate(async () => {
      const { createEngine } = await import(new URL("browser.js", location));
      const ask = (engine) =>
        new Promise((resolve, reject) => {
          engine.onerror = ({ message }) => reject(new Error(message));
          engine.onmessage = ({ data }) => {
            if (data.startsWith("info depth")) engine.postMessage("stop");
            if (data.startsWith("bestmove")) resolve(data);
          };
          engine.postMessage("roll 3 5");
          engine.postMessage("go infinite");
        });
      return [await ask(new Worker("chaturaji.js")), await ask(createEngine())];
    });
    assert.match(answers.join(), /^bestmove \w+,bestmove \w+$/);
  });
});
