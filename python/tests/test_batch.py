"""Batches, the net on them, and files of self-play."""

import os
from pathlib import Path

import numpy as np
import pytest

import chaturaji
from chaturaji import ACTIONS, Batch, Decision, Engine, Net, Position, Record, Turn

NETS = Path(__file__).parents[2] / "tests" / "nets"
ARRAYS = ("observations", "masks", "seats", "points", "rewards", "done")


def snapshot(batch):
    return [getattr(batch, name).tobytes() for name in ARRAYS]


def stepped(batch, steps):
    for _ in range(steps):
        batch.step(batch.random_actions())
    return batch


def test_a_batch_plays_as_records_do_and_starts_again(variant):
    batch = Batch(130, variant, reward="lead", seed=1, threads=2)
    records = {row: Record(variant=variant) for row in (0, 1, 63, 64, 129)}
    decisions = {row: Decision(records[row], batch.decision(row).dice) for row in records}
    ended = 0
    while ended < 8:
        for row, decision in decisions.items():
            assert np.array_equal(batch.observations[row], decision.observation())
            assert np.array_equal(batch.masks[row], decision.mask())
            assert batch.seats[row] == decision.seat
        actions = batch.random_actions()
        batch.step(actions)
        for row, record in records.items():
            after = decisions[row].play(actions[row])
            if isinstance(after, Turn):
                record.play(after, decisions[row].dice)
                end = record.position
                assert tuple(batch.points[row]) == end.points
                assert batch.done[row] == end.is_over
                assert tuple(batch.rewards[row]) == (end.leads if end.is_over else (0, 0, 0, 0))
                ended += end.is_over
                records[row] = Record(variant=variant) if end.is_over else record
                after = Decision(records[row], batch.decision(row).dice)
            decisions[row] = after


def test_the_seed_alone_decides_the_games(variant):
    alone = snapshot(stepped(Batch(600, variant, seed=1, threads=1), 50))
    batch = stepped(Batch(600, variant, seed=2, threads=3), 50)
    assert snapshot(batch) != alone
    batch.reset(seed=1)
    assert snapshot(stepped(batch, 50)) == alone


def test_random_actions_are_even():
    batch = Batch(8000, "modern", seed=1)
    actions, counts = np.unique(batch.random_actions(), return_counts=True)
    assert actions.tolist() == batch.decision(0).actions()
    assert abs(counts - 1000).max() < 120


def test_one_illegal_action_stops_the_whole_step():
    batch = Batch(600, "modern", seed=1, threads=2)
    before = snapshot(batch)
    actions = batch.random_actions()
    actions[[150, 599]] = chaturaji.PASS
    with pytest.raises(ValueError, match="game 150 of the batch: .* Red has a move"):
        batch.step(actions)
    assert snapshot(batch) == before
    assert batch.decision(0).position == Position(variant="modern")


def test_actions_may_be_any_whole_numbers():
    for convert in (list, lambda it: it.astype(">i2"), lambda it: np.repeat(it, 2)[::2]):
        batch = Batch(3, "modern")
        batch.step(convert(batch.random_actions()))
        assert batch.seats.tolist() == [1, 1, 1]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_after_a_fork_threads_are_refused_and_one_thread_works():
    several = Batch(200, threads=2)
    single = Batch(200, threads=1)
    if (child := os.fork()) == 0:
        try:
            stepped(single, 1)
            stepped(several, 1)
        except RuntimeError:
            os._exit(7 if single.observations[:, 0, 0, 46].any() else 1)
        finally:
            os._exit(2)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7


def test_the_forecasts_of_a_batch_are_the_engines(variant):
    batch = stepped(Batch(130, variant, seed=1), 31)
    forecasts = Net(threads=2).forecasts(batch)
    engine = Engine()
    for row in range(len(batch)):
        one = engine.evaluate(batch.decision(row).position)
        expected = [one.points, one.leads, one.wins, one.places or [np.nan] * 4]
        np.testing.assert_array_equal([figures[row] for figures in forecasts], expected)


def test_a_net_is_read_from_a_file():
    positions = [Position()]
    engine = Engine(options={"EvalFile": NETS / "version-1.net"})
    points = tuple(Net(NETS / "version-1.net").forecasts(positions).points[0])
    assert points == engine.evaluate(Position()).points != Engine().evaluate(Position()).points
    assert Net().forecasts([]).points.shape == (0, 4)


@pytest.mark.parametrize("variant", ["diceless", "modern"])
def test_the_policy_is_legal_and_beats_chance_from_every_seat(variant):
    batch = Batch(128, variant, seed=1)
    net = Net()
    seats = np.arange(128) % 4
    for _ in range(60):
        policies = net.policies(batch)
        assert not policies[~batch.masks].any()
        np.testing.assert_allclose(policies.sum(1), 1, atol=1e-5)
        batch.step(np.where(batch.seats == seats, policies.argmax(1), batch.random_actions()))
    for seat in range(4):
        assert batch.points[seats == seat].mean(0).argmax() == seat


def test_selfplay_as_arrays(variant, program, tmp_path):
    path = tmp_path / "some.games"
    program("selfplay", path, "--variant", variant, "--games", 3, "--nodes", 20, "--threads", 1)
    (whole,) = chaturaji.read_selfplay(path, 65536)
    parts = list(chaturaji.read_selfplay(path, 50))
    assert [len(part) for part in parts[:-1]] == [50] * (len(whole) // 50 - (len(whole) % 50 == 0))
    assert np.array_equal(np.concatenate([it.observations for it in parts]), whole.observations)
    assert np.unique(whole.games).tolist() == [0, 1, 2]
    for game in range(3):
        record = Record(variant=variant)
        rows = np.flatnonzero((whole.games == game) & (whole.actions[:, 0] >= 0))
        for row in rows:
            seat = record.position.seat
            assert (whole.positions[row], whole.seats[row]) == (record.position, seat)
            decision = Decision(record, (2, 2) if record.position.has_dice else None)
            planes = decision.observation()
            planes[..., 28:32] = 0
            assert np.array_equal(whole.observations[row], planes)
            assert whole.masks is None or np.array_equal(whole.masks[row], decision.mask())
            record.play(
                "".join(str(Turn.from_action(it, seat)) for it in whole.actions[row] if it >= 0)
            )
        end = record.position
        result = end.points if end.is_over else whole.forecasts.points[rows[-1] + 1]
        assert (whole.results.points[rows] == result).all()
    net = Net().forecasts(whole.positions)
    assert np.corrcoef(net.points.ravel(), whole.forecasts.points.ravel())[0, 1] > 0.9
    assert (whole.policies is None) == (whole.masks is None) == Position(variant=variant).has_dice
    if whole.policies is not None:
        taught = np.flatnonzero(whole.policies.any(1))
        assert not whole.policies[~whole.masks].any()
        np.testing.assert_allclose(whole.policies[taught].sum(1), 1, atol=1e-5)
        played = whole.policies[taught, whole.actions[taught, 0]]
        # A game opens with up to 12 random turns, which are a large share of a short one.
        assert (played == whole.policies[taught].max(1)).mean() > 0.6


def test_an_old_file_of_selfplay_is_read_and_a_damaged_one_refused(tmp_path):
    content = bytearray((NETS / "version-1.games").read_bytes())
    assert next(chaturaji.read_selfplay(NETS / "version-1.games", 5)).observations.shape[0] == 5
    content[20] ^= 1
    (tmp_path / "bad.games").write_bytes(content)
    with pytest.raises(ValueError, match="bad.games' cannot be read: it is damaged"):
        chaturaji.read_selfplay(tmp_path / "bad.games")


def with_array(name, array):
    batch = Batch(2)
    setattr(batch, name, array)
    batch.reset()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Batch(0), "size is 0"),
        (lambda: Batch(10**12), "1 to 65536"),
        (lambda: Batch(1, threads=0), "threads is 0"),
        (lambda: Batch(1, seed=-1), "seed is -1"),
        (lambda: Batch(1, reward="fame"), "'fame' is not a reward"),
        (lambda: Batch(2).step([1]), r"the shape \(2,\)"),
        (lambda: Batch(1).step([1.0]), "float64"),
        (lambda: Batch(1).step([ACTIONS]), "4098 is not an action"),
        (lambda: Batch(1).decision(1), "index is 1"),
        (lambda: with_array("masks", np.zeros((1, ACTIONS), bool)), "1 rows of masks"),
        (lambda: with_array("seats", np.zeros(2)), "seats has changed its type"),
        (lambda: Net().policies(Batch(1)), "no policy for chaturaji"),
        (lambda: Net().forecasts(["startpos"]), "'startpos' is not a position"),
        (lambda: Net().forecasts(iter(Position, None)), "more than 65536"),
        (lambda: chaturaji.read_selfplay(__file__), "not a file of `chaturaji selfplay`"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
