#!/usr/bin/env python3
"""Print a table of docs/strategy.md, from rollouts of the start position.

example:
  scripts/strategy.py seats --chaturaji target/release/chaturaji
"""

import argparse
import json
import math
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any

Figures = dict[str, Any]
Rollout = Callable[[list[str]], Figures]
Rows = Iterator[list[str]]

OTHER_ARMIES = "bBbP2yKyEyNyB/bNbP2yPyPyPyP/bEbP6/bKbP6/6gPgK/6gPgE"
# Red's pieces by file, each with its letter and the points that it gives its captor.
OFFICERS = [("boat", "B", 2), ("horse", "N", 3), ("elephant", "E", 4), ("king", "K", 5)]


def interval(value: float, ci95: float) -> str:
    return f"{value:+.2f} ± {ci95:.2f}".replace("-", "−")


def lead(figures: Figures) -> str:
    return interval(figures["lead"], figures["lead_ci95"])


def first_turns(rollout: Rollout) -> Rows:
    yield ["roll", "best turn", "Red's lead", "next best", "its loss"]
    for dice in map("".join, combinations_with_replacement("2345", 2)):
        flags = ["--roll", dice, "--top", "3", "--depth", "7", "--horizon", "40"]
        best, *others = rollout(flags)["turns"]
        row = [dice, f"`{best['turn']}`", lead(best), "none", ""]
        if others:
            loss = interval(others[0]["loss"], others[0]["loss_ci95"])
            row[3:] = f"`{others[0]['turn']}`", loss.removeprefix("+")
        yield row


def seats(rollout: Rollout) -> Rows:
    yield ["seat", "lead", "wins %"]
    for name, seat in zip(["Red", "Blue", "Yellow", "Green"], rollout([])["seats"]):
        wins = f"{100 * seat['win_share']:.1f} ± {100 * seat['win_share_ci95']:.1f}"
        yield [name, lead(seat), wins]


def start_without(rank: int, file: int) -> str:
    """The start position with one of Red's pieces gone, counting from a1 as (0, 0)."""
    ranks = [[f"r{letter}" for _, letter, _ in OFFICERS], ["rP"] * 4]
    ranks[rank][file] = "1" if file < 3 else ""
    gap = [3 if (rank, file) == (each, 3) else 2 for each in range(2)]
    first, second = ("".join(ranks[each]) + str(gap[each]) for each in range(2))
    return f"{OTHER_ARMIES}/{second}gPgN/{first}gPgB r"


def pieces(rollout: Rollout) -> Rows:
    yield ["Red starts without", "points to its captor", "change in Red's lead"]
    whole = rollout([])["seats"][0]
    for rank in range(2):
        for file, (name, _, points) in enumerate(OFFICERS):
            red = rollout(["--fen", start_without(rank, file)])["seats"][0]
            ci95 = math.hypot(red["lead_ci95"], whole["lead_ci95"])
            change = interval(red["lead"] - whole["lead"], ci95)
            yield (
                [f"the {name}'s pawn", "1", change]
                if rank
                else [f"the {name}", str(points), change]
            )


# Each table with its playouts.
TABLES = {
    "turns": (first_turns, 3000),
    "seats": (seats, 10000),
    "pieces": (pieces, 2500),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--chaturaji", default="chaturaji", help="the program")
    parser.add_argument("--playouts", type=int, help="games for each figure")
    args = parser.parse_args()
    table, playouts = TABLES[args.table]

    def rollout(flags: list[str]) -> Figures:
        with tempfile.TemporaryDirectory() as folder:
            result = Path(folder, "result.json")
            command = [args.chaturaji, "rollout", *flags, "--json", str(result)]
            command += ["--playouts", str(args.playouts or playouts)]
            try:
                subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            except (OSError, subprocess.CalledProcessError) as error:
                parser.exit(1, f"error: {error}\n")
            figures: Figures = json.loads(result.read_text())
            return figures

    for index, row in enumerate(table(rollout)):
        print("|", " | ".join(row), "|", flush=True)
        if index == 0:
            print("| --- " * len(row) + "|")


if __name__ == "__main__":
    main()
