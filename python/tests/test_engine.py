"""Searches and reviews."""

import json
import math
import pickle
import signal
import threading

import pytest

import chaturaji
from chaturaji import Engine, Position, Record, Seat, Turn

MODERN = Position(variant="modern")


def test_a_search_gives_its_lines_best_first():
    seen = []
    found = Engine(lines=3).search(Position(), (2, 2), depth=2, progress=seen.append)
    assert found.best == found.lines[0].turn == Turn("a1c3c3a5")
    leads = [line.forecast.leads[Seat.RED] for line in found.lines]
    assert len(leads) == 3 and leads == sorted(leads, reverse=True)
    assert leads[0] > Engine().evaluate(Position()).leads[Seat.RED]
    assert [so_far.depth for so_far in seen] == [1, 2]
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_search_is_that_of_the_program(program):
    found = Engine().search(MODERN, depth=6)
    said = program(text="setoption name UCI_Variant value modern\ngo depth 6\n").splitlines()
    last = [line for line in said if " pv " in line][-1]
    assert last.split(" pv ")[1].split() == [
        str(it) for it in (found.best, *found.lines[0].replies)
    ]
    assert f" nodes {found.nodes} " in last
    assert sum(found.lines[0].forecast.places) == pytest.approx(10, abs=0.01)


def test_each_limit_ends_a_search_and_turns_narrow_it():
    engine = Engine()
    for limit in [{"nodes": 100}, {"time": 0.01}, {"clock": 0.1, "increment": 0.01}, {"time": 0}]:
        assert engine.search(MODERN, turns=["a2a3"], **limit).best == Turn("a2a3")


def test_a_search_of_a_record_sees_repetitions():
    record = Record(Position("bK7/8/8/8/8/8/rP7/rR1rK5 r 0,3,4,0 y,g"))
    for turn in ["c1d1", "a8b8", "d1c1", "b8a8", "c1d1", "a8b8", "d1c1"]:
        record.play(turn)
    record.play(Engine().search(record, depth=3).best)
    assert record.position.outcome == chaturaji.Outcome("repetition", (Seat.BLUE,))


def test_a_weak_level_varies_with_its_seed_alone():
    def choices(seed):
        engine = Engine(0, seed=seed)
        return [engine.search(MODERN).best for _ in range(20)]

    assert choices(1) == choices(1) != choices(2)


def test_other_threads_run_during_a_search_and_can_stop_it():
    engine = Engine()
    stop = threading.Event()
    begun = threading.Event()
    refusals = []

    def interfere():
        begun.wait()
        try:
            engine.clear()
        except RuntimeError as error:
            refusals.append(str(error))
        stop.set()

    threading.Thread(target=interfere).start()
    found = engine.search(MODERN, stop=stop, progress=lambda _: begun.set())
    assert found.best in MODERN.legal_turns()
    assert refusals == ["this engine is busy with another call"]


@pytest.mark.parametrize("job", ["search", "review"])
def test_ctrl_c_ends_endless_work(job, random_game):
    # A shell's background job starts with the signal ignored, and the work would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    engine = Engine()
    game = random_game("chaturaji", 1)
    with pytest.raises(KeyboardInterrupt):
        # The timer is a Python thread, so it fires only if the work has let go of the GIL.
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        engine.search(MODERN, time=math.inf) if job == "search" else chaturaji.review(game, 30)
    assert engine.search(MODERN, depth=1).depth == 1


def test_an_error_in_progress_ends_the_search():
    with pytest.raises(ZeroDivisionError):
        Engine().search(MODERN, time=math.inf, progress=lambda _: 1 / 0)


def test_a_review_finds_a_blunder_and_the_luck_before_it():
    review = chaturaji.review(Record.parse("22:0000 44:0000"), depth=2)
    first, second = review.turns
    assert (first.position, first.dice, first.turn) == (Position(), (2, 2), Turn("0000"))
    assert (first.best, first.grade, second.is_forced) == (Turn("a1c3c3a5"), "blunder", True)
    assert first.luck[Seat.RED] > 0
    assert review.accounts[Seat.RED].loss == first.loss > 1
    assert [account.choices for account in review.accounts] == [1, 0, 0, 0]


def test_a_review_is_that_of_the_program(variant, program, random_game):
    record = random_game(variant, 5, turns=16)
    said = json.loads(program("review", "-", "--depth", 2, "--json", "-", text=str(record)))
    losses = [turn["loss"] for turn in said["games"][0]["turns"]]
    assert any(losses)
    ours = [turn.loss for turn in chaturaji.review(record, 2).turns]
    assert ours == pytest.approx(losses, abs=0.006)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Engine(21), "from 0 to 20"),
        (lambda: Engine(options={"Hush": 1}), "'Hush'"),
        (lambda: Engine(options={"EvalFile": "missing.net"}), "missing.net"),
        (lambda: Engine().search(Position()), "none were given"),
        (lambda: Engine().search("startpos"), "a Position or a Record"),
        (lambda: Engine().search(MODERN, depth=-1), "depth is -1"),
        (lambda: Engine().search(MODERN, nodes=2**64), "nodes is"),
        (lambda: Engine().search(MODERN, time=math.nan), "time is nan"),
        (lambda: Engine().search(MODERN, turns=["a2a4"]), "a2a4 is illegal"),
        (lambda: Engine().search(MODERN, turns=[]), "turns is empty"),
        (lambda: Engine().search(Record.parse("1. R .. R .. R")), "the game is over"),
        (lambda: chaturaji.review(Record(), 31), "depth is 31"),
        (lambda: chaturaji.review(MODERN), "expected a Record"),
        (lambda: chaturaji.Net(__file__), "cannot be used as a net"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
