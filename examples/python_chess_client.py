#!/usr/bin/env python3
"""Play one game through python-chess, a client library written for chess engines.

    pip install chess
    examples/python_chess_client.py target/release/chaturaji

The library starts the engine, reads its options and sets them. Its boards and moves are those of
chess, so dice and turns go through a custom command.
"""

import argparse
import random
from functools import partial

import chess.engine


class Ask(chess.engine.BaseCommand[list[str]]):
    """Send some lines, and collect the replies up to the one whose first word is `last`."""

    def __init__(self, engine: chess.engine.Protocol, lines: list[str], last: str) -> None:
        super().__init__(engine)
        self.engine = engine
        self.lines = lines
        self.last = last
        self.replies: list[str] = []

    def start(self) -> None:
        for line in self.lines:
            self.engine.send_line(line)

    def line_received(self, line: str) -> None:
        self.replies.append(line)
        if line.split()[:1] == [self.last]:
            self.result.set_result(self.replies)
            self.set_finished()


def ask(engine: chess.engine.SimpleEngine, lines: list[str], last: str) -> list[str]:
    replies = engine.communicate(partial(Ask, lines=lines, last=last))
    for reply in replies:
        if reply.startswith("info string error "):
            raise chess.engine.EngineError(reply.removeprefix("info string error "))
    return replies


def play(engine: chess.engine.SimpleEngine, dice: random.Random, nodes: int) -> str:
    """Print each turn with the lead that its player expects, and return the final status."""
    turns: list[str] = []
    while True:
        position = " ".join(["position startpos moves", *turns])
        status = ask(engine, [position, "status"], "status")[-1]
        if status.startswith("status over"):
            return status.removeprefix("status ")
        first, second = dice.randint(2, 5), dice.randint(2, 5)
        replies = ask(engine, [f"roll {first} {second}", f"go nodes {nodes}"], "bestmove")
        report = [reply for reply in replies if " multipv 1 " in reply][-1].split()
        lead = int(report[report.index("cp") + 1]) / 100
        turns.append(f"{first}{second}:{replies[-1].split()[1]}")
        print(f"{status.split()[3]} {turns[-1]:11} {lead:+6.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Play one game through python-chess.")
    parser.add_argument("engine", nargs="?", default="chaturaji", help="the engine's path")
    parser.add_argument("--nodes", type=int, default=5000, help="the limit of each search")
    parser.add_argument("--seed", type=int, help="the seed of the dice")
    arguments = parser.parse_args()

    with chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine:
        print(engine.id["name"])
        engine.configure({"Hash": 32, "Objective": "lead"})
        engine.ping()
        print(play(engine, random.Random(arguments.seed), arguments.nodes))
        engine.quit()


if __name__ == "__main__":
    main()
