#!/usr/bin/env python3
"""Print the two tables of endings in docs/strategy.md, from the solver's values.

example:
  scripts/endings.py --chaturaji target/release/chaturaji
"""

import argparse
import json
import random
import subprocess
from itertools import combinations
from typing import Any

Row = dict[str, Any]

OFFICERS = {"B": "boat", "N": "horse", "E": "elephant", "K": "king"}
STARTS = 200


def are_apart(one: int, other: int) -> bool:
    """Whether no officer on one square could attack the other."""
    ranks, files = abs(one // 8 - other // 8), abs(one % 8 - other % 8)
    return min(ranks, files) > 0 and max(ranks, files) > 2


def start(red: str, green: str, lots: random.Random) -> str:
    while True:
        prey, *hunters = lots.sample(range(64), 1 + len(red))
        if all(are_apart(prey, hunter) for hunter in hunters):
            break
    pieces = {prey: "g" + green} | {at: "r" + kind for at, kind in zip(hunters, red)}
    ranks = []
    for rank in range(8):
        text = "".join(pieces.get(8 * rank + file, "1") for file in range(8))
        for run in range(8, 1, -1):
            text = text.replace("1" * run, str(run))
        ranks.append(text)
    return "/".join(ranks) + " r"


def solve(program: str, variant: str, red: str, green: str) -> list[Row]:
    lots = random.Random(1)
    starts = "\n".join(start(red, green, lots) for _ in range(STARTS))
    flags = ["--variant", variant, "--format", "jsonl", "--threads", "1"]
    command = [program, "analyse", *flags]
    done = subprocess.run(command, input=starts, stdout=subprocess.PIPE, text=True, check=True)
    rows: list[Row] = [json.loads(line) for line in done.stdout.splitlines()]
    if not all(row["exact"] for row in rows):
        raise SystemExit(f"error: {red} against {green} is not solved")
    return rows


def cell(variant: str, rows: list[Row]) -> str:
    if variant == "diceless":
        taken = [row for row in rows if row["red_points"] > 0]
        trades = sum(row["green_points"] > 0 for row in taken)
        won = f"{(len(taken) - trades) / STARTS:.0%}"
        return f"{won} ({trades / STARTS:.0%})" if trades else won
    points = (
        sum(row["chance"] * row[seat] for row in rows) / STARTS
        for seat in ["red_points", "green_points"]
    )
    return " to ".join(f"{each:.1f}" for each in points)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--chaturaji", default="chaturaji", help="the program")
    program = parser.parse_args().chaturaji
    armies = [*OFFICERS, *map("".join, combinations(OFFICERS, 2))]
    for variant in ["diceless", "chaturaji"]:
        names = " | ".join(f"against the {name}" for name in OFFICERS.values())
        print(f"| Red has | {names} |\n" + "| --- " * 5 + "|")
        for red in armies:
            cells = (cell(variant, solve(program, variant, red, it)) for it in OFFICERS)
            name = " and ".join(OFFICERS[kind] for kind in red)
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
        print()


if __name__ == "__main__":
    main()
