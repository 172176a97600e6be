// An engine that speaks only the least of the protocol, and exits at any other command. With a 5
// it pushes a pawn, and otherwise it passes. If the file that is its argument exists, it crashes.

import { existsSync } from "node:fs";
import { createInterface } from "node:readline";

const FORWARD = { r: [0, 1], b: [1, 0], y: [0, -1], g: [-1, 0] };
const START =
  "bBbP2yKyEyNyB/bNbP2yPyPyPyP/bEbP6/bKbP6/6gPgK/6gPgE/rPrPrPrP2gPgN/rBrNrErK2gPgB r".split(" ");

function push([board, seat]) {
  const spread = (rank) => rank.replace(/\d/g, (run) => "..".repeat(run)).match(/../g);
  const ranks = board.split("/").reverse().map(spread);
  const name = (x, y) => "abcdefgh"[x] + (y + 1);
  const [dx, dy] = FORWARD[seat];
  for (let at = 0; at < 64; at++) {
    const [x, y] = [at % 8, at >> 3];
    const free = ranks[y + dy]?.[x + dx] === "..";
    if (ranks[y][x] === `${seat}P` && free) return name(x, y) + name(x + dx, y + dy);
  }
}

let position, dice;
for await (const line of createInterface(process.stdin)) {
  const [word, ...rest] = line.split(" ");
  if (word === "uci") console.log("uciok");
  else if (word === "isready") console.log("readyok");
  else if (word === "position") position = rest[0] === "fen" ? rest.slice(1) : START;
  else if (word === "roll") dice = rest;
  else if (word === "go" && existsSync(process.argv[2])) throw new Error("<b>broken</b>");
  else if (word === "go")
    console.log(`bestmove ${(dice.includes("5") && push(position)) || "0000"}`);
  else if (word !== "ucinewgame" && word !== "stop") process.exit();
}
