"""Trains a small policy for `modern` from nothing, by self-play with PPO, and plays it in matches.

It needs `pip install jax optax`, and for the matches the program `chaturaji`.

  python ppo.py train policy.npz      learn, and save the weights
  python ppo.py match policy.npz      against three random movers, and against three of level 0
  python ppo.py engine policy.npz     be an engine, for `chaturaji match` or `chaturaji board`
"""

import argparse
import shlex
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

import chaturaji

Array = Any
Weights = dict[str, Array]

GAMES = 256
STEPS = 32
MINIBATCHES = 8
# The policy scores a list of legal actions. The rare ones beyond this many are never chosen.
WIDTH = 48
TRUNK = 128
HIDDEN = 32
DISCOUNT = 0.97
LAMBDA = 0.8
CLIP = 0.2
ENTROPY = 0.01
# A point of lead gained on the way is worth this much, where first place is worth 1.
POINT = 0.1


def initial_weights(rng: np.random.Generator) -> Weights:
    def layer(inputs: int, outputs: int, active: int) -> Array:
        return rng.normal(0, active**-0.5, (inputs, outputs)).astype(np.float32)

    return {
        "trunk": layer(64 * 20 + 8, TRUNK, 32),
        "trunk_bias": np.zeros(TRUNK, np.float32),
        "value": 0.1 * layer(TRUNK, 4, TRUNK),
        "squares": 0.1 * layer(TRUNK, 2 * 64, TRUNK),
        "context": 0.3 * layer(TRUNK, HIDDEN, TRUNK),
        "move": layer(2 * 20 + 2 * 64, HIDDEN, 4),
        "logit": 0.1 * layer(HIDDEN, 1, HIDDEN),
    }


def forward(weights: Weights, observations: Array, legal: Array) -> tuple[Array, Array]:
    """The log of each listed action's chance, and the values of the seats from the mover on."""
    planes = observations.reshape(-1, 64, chaturaji.PLANES)[..., :28].astype(jnp.float32)
    is_out = planes[:, 0, 20:24]
    points = planes[:, 0, 24:28]
    pieces = planes[..., :20] * (1 - 0.9 * jnp.repeat(is_out, 5, axis=1))[:, None]
    leads = (points - points.mean(1, keepdims=True)) / 10
    inputs = jnp.concatenate([pieces.reshape(len(pieces), -1), is_out, leads], 1)
    trunk = jax.nn.relu(inputs @ weights["trunk"] + weights["trunk_bias"])

    # A move is its two squares and what stands on them. A pass or a resignation has no first square.
    left = jax.nn.one_hot(legal // 64, 64)
    reached = jax.nn.one_hot(legal % 64, 64)
    squares = jnp.concatenate([left, reached], 2)
    moves = jnp.concatenate([left @ pieces, reached @ pieces, squares], 2)
    hidden = jax.nn.relu(moves @ weights["move"] + (trunk @ weights["context"])[:, None])
    logits = hidden @ weights["logit"] + squares @ (trunk @ weights["squares"])[..., None]
    logits = jnp.where(legal < 0, -1e9, logits[..., 0])
    return jax.nn.log_softmax(logits), trunk @ weights["value"]


def loss(weights: Weights, data: dict[str, Array]) -> Array:
    log_chances, values = forward(weights, data["observations"], data["legal"])
    chosen = jnp.take_along_axis(log_chances, data["choices"][:, None], 1)[:, 0]
    ratio = jnp.exp(chosen - data["log_chances"])
    advantages = data["advantages"] / (data["advantages"].std() + 1e-6)
    gain = jnp.minimum(ratio * advantages, ratio.clip(1 - CLIP, 1 + CLIP) * advantages)
    entropy = -(jnp.exp(log_chances) * log_chances).sum(1)
    return ((values - data["returns"]) ** 2).mean() - gain.mean() - ENTROPY * entropy.mean()


infer = jax.jit(forward)


def listed(masks: Array) -> Array:
    """The legal actions of each row, with -1 after the last."""
    rows, actions = np.divmod(np.flatnonzero(masks), chaturaji.ACTIONS)
    columns = np.arange(len(rows)) - np.searchsorted(rows, rows)
    fits = columns < WIDTH
    legal = np.full((len(masks), WIDTH), -1, np.int32)
    legal[rows[fits], columns[fits]] = actions[fits]
    return legal


def rotated(figures: Array, steps: Array) -> Array:
    """Each row of four figures, begun so many seats later."""
    return np.take_along_axis(figures, (np.arange(4) + steps[:, None]) % 4, 1)


def play(weights: Weights, batch: chaturaji.Batch, rng: np.random.Generator) -> dict[str, Array]:
    """Plays all four seats for some steps, and works out how much better than expected each was."""
    games = np.arange(len(batch))
    steps = []
    for _ in range(STEPS):
        seats = batch.seats.astype(int)
        before = np.where(batch.done[:, None], 0, batch.points).astype(np.float32)
        observations = batch.observations.copy()
        legal = listed(batch.masks)
        log_chances, values = map(np.asarray, infer(weights, observations, legal))
        choices = (log_chances + rng.gumbel(size=log_chances.shape)).argmax(1)
        batch.step(legal[games, choices])
        scored = batch.points - before
        leads = (4 * scored - scored.sum(1, keepdims=True)) / 3
        step = {"observations": observations, "legal": legal, "choices": choices, "seats": seats}
        step["log_chances"] = log_chances[games, choices]
        step["values"] = rotated(values, -seats)
        step["rewards"] = batch.rewards + POINT * leads
        step["discounts"] = DISCOUNT * ~batch.done[:, None]
        steps.append(step)

    _, last = infer(weights, batch.observations, listed(batch.masks))
    later_values = rotated(np.asarray(last), -batch.seats.astype(int))
    advantages = np.zeros_like(later_values)
    for step in reversed(steps):
        later = step.pop("discounts") * (later_values + LAMBDA * advantages)
        later_values = step.pop("values")
        advantages = step.pop("rewards") + later - later_values
        seats = step.pop("seats")
        step["advantages"] = advantages[games, seats]
        step["returns"] = rotated(later_values + advantages, seats)
    return {name: np.concatenate([step[name] for step in steps]) for name in steps[0]}


def train(path: Path, rounds: int, seed: int) -> None:
    started = time.monotonic()
    rng = np.random.default_rng(seed)
    weights = initial_weights(rng)
    rate = optax.linear_schedule(5e-3, 5e-4, rounds * MINIBATCHES)
    optimiser = optax.chain(optax.clip_by_global_norm(1.0), optax.adam(rate))
    state = optimiser.init(weights)

    def learn(weights: Weights, state: Any, data: dict[str, Array]) -> tuple[Weights, Any]:
        changes, state = optimiser.update(jax.grad(loss)(weights, data), state)
        return optax.apply_updates(weights, changes), state

    update = jax.jit(learn)
    batch = chaturaji.Batch(GAMES, "modern", reward="place", seed=seed)
    for number in range(1, rounds + 1):
        data = play(weights, batch, rng)
        for rows in rng.permutation(GAMES * STEPS).reshape(MINIBATCHES, -1):
            weights, state = update(weights, state, {name: data[name][rows] for name in data})
        if number % 20 == 0 or number == rounds:
            print(
                f"{number * GAMES * STEPS} moves in {time.monotonic() - started:.0f} s"
                f" ({time.process_time():.0f} s of CPU); entropy {-data['log_chances'].mean():.2f}",
                flush=True,
            )
    with path.open("wb") as file:
        np.savez(file, **weights)


def engine(path: Path) -> None:
    weights = jax.device_put(dict(np.load(path)))

    def choose(position: chaturaji.Position, dice: chaturaji.Dice | None) -> chaturaji.Turn:
        decision = chaturaji.Decision(position, dice)
        legal = listed(decision.mask()[None])
        log_chances, _ = infer(weights, decision.observation()[None], legal)
        return chaturaji.Turn.from_action(
            legal[0, np.argmax(np.asarray(log_chances))], position.seat
        )

    chaturaji.serve(choose, name="Policy", variants=["modern"])


def match(path: Path, program: str, rounds: int, seed: int) -> None:
    def script(*words: object) -> list[str]:
        return [f"cmd={sys.executable}", f"args={shlex.join(map(str, words))}"]

    rivals = {
        "three random movers": script(Path(__file__).with_name("random_mover.py")),
        "three of level 0": [f"cmd={program}", "option.Skill Level=0"],
    }
    for name, rival in rivals.items():
        with TemporaryDirectory() as folder:
            games = Path(folder, "games.pgn")
            command = [program, "match", "--variant", "modern", "--each", "depth=1"]
            command += ["--engine", *script(__file__, "engine", path), "name=Policy"]
            command += ["--engine", *rival, "name=Rival"]
            command += ["--rounds", str(rounds), "--srand", str(seed), "--pgnout", str(games)]
            subprocess.run(command, check=True)
            places = np.array([place_of_policy(game) for game in chaturaji.read_records(games)])
        margin = 1.96 * places.std(ddof=1) / np.sqrt(len(places))
        print(f"Against {name}: mean place {places.mean():.2f} ± {margin:.2f}, {len(places)} games")


def place_of_policy(game: chaturaji.Record) -> float:
    if game.forfeited_by is not None:
        sys.exit(f"{game.forfeited_by.name.title()} forfeited a game, so the places say little")
    (seat,) = (seat for seat in chaturaji.Seat if game.tags()[seat.name.title()] == "Policy")
    return game.position.places[seat]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("job", choices=["train", "match", "engine"])
    parser.add_argument("weights", type=Path)
    parser.add_argument("--rounds", type=int, default=100, help="of training, or of four games")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--program", default="chaturaji", help="the path of the referee")
    arguments = parser.parse_args()
    if arguments.job == "train":
        train(arguments.weights, arguments.rounds, arguments.seed)
    elif arguments.job == "match":
        match(arguments.weights, arguments.program, arguments.rounds, arguments.seed)
    else:
        engine(arguments.weights)
