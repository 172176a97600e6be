"""Every line of the project's `tests/vectors`."""

import pickle
from pathlib import Path

import pytest

from chaturaji import Engine, Position, Record, rolls

MOST_PERFT_NODES = 500_000


def rows(name):
    lines = (Path(__file__).parents[2] / "tests" / "vectors" / name).read_text().splitlines()
    found = [[cell.strip() for cell in line.split("|")] for line in lines if line[0] != "#"]
    assert found
    return [pytest.param(row, id=f"{name}-{number}") for number, row in enumerate(found, 1)]


def modern(name):
    return [pytest.param(["modern", *row.values[0]], id=row.id) for row in rows(name)]


def dice_of(text):
    return None if text == "-" else tuple(map(int, text))


def state(position):
    points = " ".join(map(str, position.points))
    if outcome := position.outcome:
        winners = ",".join("rbyg"[seat] for seat in outcome.winners)
        status = f"over reason {outcome.ending} points {points} winners {winners}"
    else:
        status = f"playing turn {'rbyg'[position.seat]} points {points}"
    return [position.fen(), f"status {status}"]


def perft(position, depth):
    turns = [turn for dice, _ in rolls(position.variant) for turn in position.legal_turns(dice)]
    return len(turns) if depth == 1 else sum(perft(position.play(it), depth - 1) for it in turns)


@pytest.mark.parametrize("row", rows("perft.txt") + modern("modern-perft.txt"))
def test_perft(row):
    variant, fen, counts = row
    counts = [count for count in map(int, counts.split()) if count <= MOST_PERFT_NODES]
    assert counts
    assert [perft(Position(fen, variant), 1 + depth) for depth in range(len(counts))] == counts


@pytest.mark.parametrize("row", rows("turns.txt"))
def test_turns(row):
    name, variant, fen, dice, turn, *after = row
    if name == "pawn does not wrap round the board":
        with pytest.raises(ValueError, match="Green has no elephant"):
            Position(fen, variant)
        return
    position = Position(fen, variant)
    assert (turn in map(str, position.legal_turns(dice_of(dice)))) == (after[0] != "illegal")
    if after[0] == "illegal":
        with pytest.raises(ValueError, match=turn):
            position.play(turn, dice_of(dice))
    else:
        assert state(position.play(turn, dice_of(dice))) == after


@pytest.mark.parametrize("row", rows("modern-turns.txt"))
def test_modern_turns(row):
    _, fen, turns, *after = row
    record = Record(Position(fen, "modern"))
    *earlier, last = turns.split()
    for turn in earlier:
        record.play(turn)
    if after == ["illegal"]:
        with pytest.raises(ValueError, match="is illegal"):
            record.play(last)
    else:
        record.play(last)
        assert state(record.position) == after


@pytest.mark.parametrize("row", rows("games.txt") + modern("modern-games.txt"))
def test_games(row):
    variant, turns, *after = row
    record = Record(variant=variant)
    for turn in turns.split():
        record.play(turn)
    assert state(record.position) == after
    assert state(pickle.loads(pickle.dumps(record.position))) == after
    assert pickle.loads(pickle.dumps(record)) == record


@pytest.mark.parametrize("row", rows("modern-fen4.txt"))
def test_fen4(row):
    fen4, fields = row
    assert Position(fen4).fen() == f"{fields} 1"
    assert Position(Position(fields, "modern").fen4()) == Position(fen4)


@pytest.mark.parametrize("row", rows("search.txt"))
def test_search(row):
    variant, fen, dice, depth, score = row
    position = Position(fen, variant)
    engine = Engine(options={"Opponents": "paranoid", "Selective": False, "Evaluator": "points"})
    (line,) = engine.search(position, dice_of(dice), depth=int(depth)).lines
    assert 100 * line.forecast.leads[position.seat] == pytest.approx(float(score), abs=1)
