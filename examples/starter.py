#!/usr/bin/env python3
"""A whole Chaturaji engine, to copy and improve. docs/authors.md tells how."""

import re
import sys
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, groupby

SEATS = "rbyg"
START = (
    "bBbP2yKyEyNyB/bNbP2yPyPyPyP/bEbP6/bKbP6/6gPgK/6gPgE/rPrPrPrP2gPgN/rBrNrErK2gPgB r"
)
WORTH = {"P": 1, "B": 2, "N": 3, "E": 4, "K": 5}
DIE = {**WORTH, "P": 5}
# A square is file + rank * 1j, so a step is a sum, and times 1j turns it to the left.
NAME = {f + r * 1j: "abcdefgh"[f] + str(r + 1) for r in range(8) for f in range(8)}
SQUARE = {name: square for square, name in NAME.items()}
AHEAD = {"r": 1j, "b": 1, "y": -1j, "g": -1}
STEPS = {"B": [2 + 2j], "N": [2 + 1j, 1 + 2j], "E": [1], "K": [1, 1 + 1j]}


@dataclass
class Position:
    board: dict[complex, str]
    seat: str
    points: dict[str, int]
    kings: set[str]
    quiet: int
    round: int


def read(fen: list[str]) -> Position:
    rows, seat, points, kings, quiet, rounds = (
        fen + ["0,0,0,0", "-", "0", "1"][len(fen) - 2 :]
    )
    cells = re.sub(
        r"\d", lambda run: ".." * int(run[0]), "".join(rows.split("/")[::-1])
    )
    board = {
        s: p for s, p in zip(NAME, re.findall("..", cells), strict=True) if p != ".."
    }
    scores = dict(zip(SEATS, map(int, points.split(",")), strict=True))
    return Position(
        board, seat, scores, set(kings.split(",")) - {"-"}, int(quiet), int(rounds)
    )


def write(p: Position) -> str:
    rows = [
        groupby(p.board.get(f + r * 1j) for f in range(8)) for r in range(7, -1, -1)
    ]
    runs = [[(piece, len(list(run))) for piece, run in row] for row in rows]
    board = "/".join(
        "".join(piece * n if piece else str(n) for piece, n in row) for row in runs
    )
    points, kings = ",".join(map(str, p.points.values())), ",".join(p.kings) or "-"
    return f"{board} {p.seat} {points} {kings} {p.quiet} {p.round}"


def has_three_kings(p: Position, seat: str) -> bool:
    return (
        sum(taken[0] == seat for taken in p.kings) == 3
        and seat + "K" in p.board.values()
    )


def is_over(p: Position) -> bool:
    armies = {piece[0] for piece in p.board.values()}
    return (
        len(armies) == 1 or p.quiet >= 100 or any(has_three_kings(p, s) for s in armies)
    )


def targets(p: Position, start: complex) -> list[complex]:
    seat, kind = p.board[start][0], p.board[start][1]
    if kind == "P":
        ahead, sides = start + AHEAD[seat], (AHEAD[seat] * 1j, AHEAD[seat] * -1j)
        found = [ahead] * (ahead not in p.board) + [
            ahead + s for s in sides if ahead + s in p.board
        ]
    else:
        found = []
        for step in (step * 1j**turn for step in STEPS[kind] for turn in range(4)):
            found.append(start + step)
            while kind == "E" and found[-1] in NAME and found[-1] not in p.board:
                found.append(found[-1] + step)
    return [end for end in found if end in NAME and p.board.get(end, "-")[0] != seat]


def after_move(old: Position, move: str) -> Position:
    p = replace(
        old, board=dict(old.board), points=dict(old.points), kings=set(old.kings)
    )
    piece, end = p.board.pop(SQUARE[move[:2]]), SQUARE[move[2:]]
    taken, p.board[end] = [p.board[end]] if end in p.board else [], piece
    for side in (1, 1j, -1, -1j):
        block = [end + side, end + side * 1j, end + side + side * 1j]
        if piece[1] == "B" and all(p.board.get(s, "--")[1] == "B" for s in block):
            taken += [p.board.pop(s) for s in block]
    p.points[p.seat] += sum(WORTH[victim[1]] for victim in taken)
    p.kings |= {p.seat + victim[0] for victim in taken if victim[1] == "K"}
    p.quiet = -1 if taken or piece[1] == "P" else p.quiet
    for square in NAME:
        seat, kind = tuple(p.board.get(square, "--"))
        if kind == "P" and square + AHEAD[seat] not in NAME:
            new = seat + "BNEKKENB"[int(square.real if seat in "ry" else square.imag)]
            p.board[square] = seat + "P" if new in p.board.values() else new
    p.points |= {
        seat: max(54, p.points[seat]) for seat in SEATS if has_three_kings(p, seat)
    }
    return p


def after_turn(p: Position, turn: str) -> Position:
    for move in re.findall("[a-h][1-8][a-h][1-8]", turn):
        p = after_move(p, move)
    now, armies = SEATS.index(p.seat), {piece[0] for piece in p.board.values()}
    later = next(n for n in range(now + 1, now + 5) if SEATS[n % 4] in armies)
    return replace(
        p, seat=SEATS[later % 4], quiet=p.quiet + 1, round=p.round + later // 4
    )


def turns(p: Position, dice: list[int]) -> list[str]:
    """All legal turns but the pass."""
    found = []
    for start, piece in p.board.items():
        if piece[0] == p.seat and DIE[piece[1]] in dice and not is_over(p):
            rest = dice[1:] if dice[0] == DIE[piece[1]] else dice[:1]
            for move in (NAME[start] + NAME[end] for end in targets(p, start)):
                found += [move] + [
                    move + second for second in turns(after_move(p, move), rest)
                ]
    return found


def perft(p: Position, depth: int) -> int:
    if depth == 0 or is_over(p):
        return int(depth == 0)
    rolls = combinations_with_replacement(range(2, 6), 2)
    every = [turn for dice in rolls for turn in ["0000", *turns(p, list(dice))]]
    return (
        len(every)
        if depth == 1
        else sum(perft(after_turn(p, t), depth - 1) for t in every)
    )


def judge(p: Position, seat: str) -> float:
    """How good a position is for the seat that has just moved. Improve this first."""
    return p.points[seat]


def main() -> None:
    p, dice = read(START.split()), [5, 5]
    for line in sys.stdin:
        legal = ["0000", *turns(p, dice)]
        match line.replace("startpos", "fen " + START).split():
            case ["uci"]:
                print("id name Starter\nuciok")
            case ["isready"]:
                print("readyok")
            case ["position", "fen", *words]:
                fen, _, played = " ".join(words).partition("moves")
                p = read(fen.split())
                for turn in played.split():
                    p = after_turn(p, turn)
            case ["roll", first, second]:
                dice = [int(first), int(second)]
            case ["fen"]:
                print("fen", write(p))
            case ["go", "perft", depth]:
                counts = {
                    t: perft(after_turn(p, t), int(depth) - 1)
                    for t in legal
                    if not is_over(p)
                }
                print(
                    *(f"{t}: {n}\n" for t, n in counts.items()),
                    "nodes",
                    sum(counts.values()),
                )
            case ["go", *_]:
                print(
                    "bestmove",
                    max(legal[::-1], key=lambda t: judge(after_turn(p, t), p.seat)),
                )
            case ["quit"]:
                return
        sys.stdout.flush()


if __name__ == "__main__":
    main()
