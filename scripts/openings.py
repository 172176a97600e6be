#!/usr/bin/env python3
"""Print the table of first moves in docs/strategy.md, from deep searches of `modern`.

example:
  scripts/openings.py --chaturaji target/release/chaturaji
"""

import argparse
import json
import subprocess
from collections import defaultdict
from statistics import mean

SEATS = ["red", "blue", "yellow", "green"]
# The lines go on with so many of each seat's best moves.
BRANCHES = 2
MOVES_SHOWN = 4
PIECES = {"a1": "R", "b1": "N", "c1": "B", "d1": "K"}


def on_the_site(turn: str, seat: int) -> str:
    """A seat's first move as chess.com writes it, but for the signs of checks and captures."""
    file, rank = ord(turn[0]) - ord("a"), int(turn[1]) - 1
    for _ in range(seat):
        file, rank = 7 - rank, file
    letter = PIECES.get(f"{chr(ord('a') + file)}{rank + 1}", "")
    squares = [f"{chr(ord(turn[at]) + 3)}{int(turn[at + 1]) + 3}" for at in (0, 2)]
    return letter + "-".join(squares)


def places(program: str, depth: int, line: list[str]) -> dict[str, float]:
    """The mover's expected place after each of its moves, best first."""
    command = [program, "analyse", "--variant", "modern", "--format", "jsonl"]
    command += ["--multipv", "12", "--depth", str(depth)]
    position = " ".join(["startpos", "moves", *line] if line else ["startpos"])
    answer = subprocess.run(command, input=position, stdout=subprocess.PIPE, text=True, check=True)
    rows = map(json.loads, answer.stdout.splitlines())
    return {row["turn"]: row[f"{SEATS[len(line)]}_place"] for row in rows}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--chaturaji", default="chaturaji", help="the program")
    parser.add_argument("--depth", type=int, default=23, help="of each search")
    args = parser.parse_args()
    print("| seat | best | second | third | fourth |")
    print("| --- " * (1 + MOVES_SHOWN) + "|")
    lines: list[list[str]] = [[]]
    for seat, name in enumerate(SEATS):
        try:
            searches = [places(args.chaturaji, args.depth, line) for line in lines]
        except (OSError, subprocess.CalledProcessError) as error:
            parser.exit(1, f"error: {error}\n")
        losses = defaultdict(list)
        for search in searches:
            for turn, place in search.items():
                losses[turn].append(place - min(search.values()))
        means = sorted(
            (mean(each), turn) for turn, each in losses.items() if len(each) == len(lines)
        )
        cells = [f"`{on_the_site(turn, seat)}` {loss:.2f}" for loss, turn in means[:MOVES_SHOWN]]
        print("|", " | ".join([name.title(), *cells]), "|", flush=True)
        lines = [
            [*line, turn]
            for line, search in zip(lines, searches)
            for turn in list(search)[:BRANCHES]
        ]
    print("\nmain line:", *(on_the_site(turn, seat) for seat, turn in enumerate(lines[0])))


if __name__ == "__main__":
    main()
