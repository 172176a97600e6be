#!/usr/bin/env python3
"""A whole Chaturaji engine, to copy and improve. docs/dev/authors.md tells how."""

import re
import sys
from copy import copy
from itertools import combinations_with_replacement

SEATS = "rbyg"
START = "bBbP2yKyEyNyB/bNbP2yPyPyPyP/bEbP6/bKbP6/6gPgK/6gPgE/rPrPrPrP2gPgN/rBrNrErK2gPgB r"
WORTH = {"P": 1, "B": 2, "N": 3, "E": 4, "K": 5}
DIE = {**WORTH, "P": 5}
# A square is file + rank * 1j, so a step is a sum, and times 1j turns it to the left.
NAME = {f + r * 1j: "abcdefgh"[f] + str(r + 1) for r in range(7, -1, -1) for f in range(8)}
SQUARE = {name: square for square, name in NAME.items()}
AHEAD = {"r": 1j, "b": 1, "y": -1j, "g": -1}
STEPS: dict[str, list[complex]] = {"B": [2 + 2j], "N": [2 + 1j, 1 + 2j], "E": [1], "K": [1, 1 + 1j]}


class Position:
    def __init__(self, fen: str) -> None:
        rows, self.seat, *rest = fen.split()
        points, kings, quiet, rounds = rest + ["0,0,0,0", "-", "0", "1"][len(rest) :]
        cells = re.findall(r"\w\w", re.sub(r"\d", lambda run: "__" * int(run[0]), rows))
        self.board = {square: piece for square, piece in zip(NAME, cells) if piece != "__"}
        self.points = dict(zip(SEATS, map(int, points.split(","))))
        self.kings = set(kings.split(",")) - {"-"}  # "rb" says that Red took Blue's king.
        self.quiet, self.round = int(quiet), int(rounds)

    def __str__(self) -> str:
        rows = "/".join(re.findall(".{16}", "".join(self.board.get(s, "__") for s in NAME)))
        rows = re.sub("_+", lambda run: str(len(run[0]) // 2), rows)
        points, kings = ",".join(map(str, self.points.values())), ",".join(self.kings) or "-"
        return f"{rows} {self.seat} {points} {kings} {self.quiet} {self.round}"


def has_three_kings(p: Position, seat: str) -> bool:
    return sum(taken[0] == seat for taken in p.kings) == 3 and seat + "K" in p.board.values()


def is_over(p: Position) -> bool:
    armies = {piece[0] for piece in p.board.values()}
    return len(armies) == 1 or p.quiet >= 100 or any(has_three_kings(p, s) for s in armies)


def targets(p: Position, start: complex) -> list[complex]:
    seat, kind = p.board[start][0], p.board[start][1]
    found: list[complex] = []
    if kind == "P":
        ahead, side = start + AHEAD[seat], AHEAD[seat] * 1j
        found = [s for s in (ahead, ahead + side, ahead - side) if (s in p.board) != (s == ahead)]
    for step in (step * 1j**turn for step in STEPS.get(kind, []) for turn in range(4)):
        found.append(start + step)
        while kind == "E" and found[-1] in NAME and found[-1] not in p.board:
            found.append(found[-1] + step)
    return [end for end in found if end in NAME and p.board.get(end, "_")[0] != seat]


def after_move(old: Position, move: str) -> Position:
    p = copy(old)
    p.board, p.points = dict(old.board), dict(old.points)
    piece, end = p.board.pop(SQUARE[move[:2]]), SQUARE[move[2:]]
    taken, p.board[end] = [p.board[end]] if end in p.board else [], piece
    for side in (1, 1j, -1, -1j):  # The triumph of the boat.
        block = [end + side, end + side * 1j, end + side + side * 1j]
        if piece[1] == "B" and all(p.board.get(s, "__")[1] == "B" for s in block):
            taken += [p.board.pop(s) for s in block]
    p.points[p.seat] += sum(WORTH[victim[1]] for victim in taken)
    p.kings = p.kings | {p.seat + victim[0] for victim in taken if victim[1] == "K"}
    p.quiet = -1 if taken or piece[1] == "P" else p.quiet
    for square, pawn in p.board.items():  # A pawn on its last line is promoted, or waits.
        if pawn[1] == "P" and square + AHEAD[pawn[0]] not in NAME:
            new = pawn[0] + "BNEKKENB"[int(square.real if pawn[0] in "ry" else square.imag)]
            p.board[square] = pawn if new in p.board.values() else new
    p.points |= {seat: max(54, p.points[seat]) for seat in SEATS if has_three_kings(p, seat)}
    return p


def after_turn(old: Position, turn: str) -> Position:
    p = copy(old)
    for move in re.findall("[a-h][1-8][a-h][1-8]", turn):
        p = after_move(p, move)
    now, armies = SEATS.index(p.seat), {piece[0] for piece in p.board.values()}
    later = next(n for n in range(now + 1, now + 5) if SEATS[n % 4] in armies)
    p.seat, p.quiet, p.round = SEATS[later % 4], p.quiet + 1, p.round + later // 4
    return p


def turns(p: Position, dice: list[int]) -> list[str]:
    """All legal turns but the pass."""
    found = []
    for start, piece in p.board.items():
        if piece[0] == p.seat and DIE[piece[1]] in dice and not is_over(p):
            rest = dice[1:] if dice[0] == DIE[piece[1]] else dice[:1]
            for move in (NAME[start] + NAME[end] for end in targets(p, start)):
                found += [move] + [move + second for second in turns(after_move(p, move), rest)]
    return found


def perft(p: Position, depth: int) -> int:
    if depth == 0 or is_over(p):
        return int(depth == 0)
    rolls = combinations_with_replacement(range(2, 6), 2)
    every = [turn for dice in rolls for turn in [*turns(p, list(dice)), "0000"]]
    return len(every) if depth == 1 else sum(perft(after_turn(p, t), depth - 1) for t in every)


def judge(p: Position, seat: str) -> float:
    """How good a position is for the seat that has just moved. Improve this first."""
    return p.points[seat]


p, dice = Position(START), [5, 5]
for line in sys.stdin:
    match line.replace("startpos", "fen " + START).split():
        case ["uci"]:
            print("id name Starter\nuciok")
        case ["isready"]:
            print("readyok")
        case ["position", "fen", *words]:
            fen, _, played = " ".join(words).partition("moves")
            p = Position(fen)
            for turn in played.split():
                p = after_turn(p, turn)
        case ["roll", first, second]:
            dice = [int(first), int(second)]
        case ["fen"]:
            print("fen", p)
        case ["go", "perft", depth]:
            legal = [] if is_over(p) else [*turns(p, dice), "0000"]
            counts = {turn: perft(after_turn(p, turn), int(depth) - 1) for turn in legal}
            print("".join(f"{t}: {n}\n" for t, n in counts.items()) + "nodes", sum(counts.values()))
        case ["go", *_]:
            legal = [*turns(p, dice), "0000"]
            print("bestmove", max(legal, key=lambda turn: judge(after_turn(p, turn), p.seat)))
        case ["quit"]:
            break
    sys.stdout.flush()
