"""The AEC environment."""

import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import chaturaji
from chaturaji.pettingzoo import AGENTS, env

# Its advice on names and spaces, which its own board games do not follow either.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test.api_test")
SEATINGS = [None, {"red": 0, "yellow": 12}]


def play_out(game, seed):
    """The rewards that `last` gave to each agent in a random game."""
    rng = np.random.default_rng(seed)
    game.reset(seed=seed)
    totals = dict.fromkeys(game.agents, 0)
    for agent in game.agent_iter():
        observation, reward, is_over, _, _ = game.last()
        totals[agent] += reward
        game.step(None if is_over else rng.choice(np.flatnonzero(observation["action_mask"])))
    return totals


@pytest.mark.parametrize("engines", SEATINGS)
def test_api(variant, engines):
    api_test(env(variant=variant, engines=engines, nodes=200), num_cycles=1000)


@pytest.mark.parametrize("engines", SEATINGS)
def test_seed(variant, engines):
    seed_test(lambda: env(variant=variant, engines=engines, nodes=200))


def test_render():
    render_test(env)


@pytest.mark.parametrize("reward", ["lead", "place", None])
def test_the_rewards_are_the_final_leads_or_places(variant, reward):
    game = env(variant=variant, reward=reward)
    totals = play_out(game, 1)
    end = game.unwrapped.record.position
    assert end.is_over and any(end.leads)
    by_place = reward == "place" or (reward is None and variant == "modern")
    expected = [(2.5 - place) / 1.5 for place in end.places] if by_place else end.leads
    assert [totals[agent] for agent in AGENTS] == pytest.approx(expected)


def test_engines_beat_a_random_agent_and_repeat_with_the_seed(variant):
    game = env(variant, reward="lead", engines={"red": 20, "blue": 5, "green": 5}, nodes=50)
    games = [(play_out(game, seed), str(game.unwrapped.record)) for seed in (1, 2, 3, 1)]
    assert game.possible_agents == ["yellow"]
    assert sum(totals["yellow"] for totals, _ in games) < 0
    assert games[0] == games[3] != games[1]


def test_only_the_mover_has_actions_and_an_illegal_one_changes_nothing():
    game = pickle.loads(pickle.dumps(env(variant="modern")))
    game.reset(options={"fen": chaturaji.Position(variant="modern").play("a2a3").fen()})
    assert [game.observe(agent)["action_mask"].sum() for agent in AGENTS] == [0, 8, 0, 0]
    for action, cause in [(0, "action 0"), (-1, "not an action"), (None, "must give an action")]:
        with pytest.raises(ValueError, match=cause):
            game.step(action)
    assert (game.agent_selection, game.unwrapped.record.turns()) == ("blue", [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"variant": "chess"}, "'chess'"),
        ({"reward": "points"}, "lead or place"),
        ({"engines": {"black": 1}}, "'black' is not a seat"),
        ({"engines": {"red": 21}}, "level is 21"),
        ({"engines": dict.fromkeys(AGENTS, 1)}, "all four seats"),
        ({"render_mode": "rgb_array"}, "ansi or human"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        env(**arguments)
