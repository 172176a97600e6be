"""Random steps a second, each with its observation and its mask, beside OpenSpiel's chess.

OpenSpiel is measured if it is installed (`pip install open_spiel`). The runs take turns, so that a
change in the machine's load falls on all alike, and each figure is the median of its runs. On Linux
each run is held to as many cores as it has threads.
"""

import argparse
import os
import random
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

import chaturaji

CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []


@dataclass
class Subject:
    name: str
    threads: int
    advance: Callable[[], int]
    """Takes some steps, and says how many."""
    by_clock: list[float] = field(default_factory=list)
    by_cpu: list[float] = field(default_factory=list)

    def run(self, seconds: float) -> None:
        hold_to(CORES[: self.threads])
        steps = 0
        cpu = time.process_time()
        started = time.perf_counter()
        while (elapsed := time.perf_counter() - started) < seconds:
            steps += self.advance()
        self.by_clock.append(steps / elapsed)
        self.by_cpu.append(steps / (time.process_time() - cpu))


def hold_to(cores: list[int]) -> None:
    if sys.platform == "linux":
        for thread in os.listdir("/proc/self/task"):
            os.sched_setaffinity(int(thread), cores)


def ours(variant: str, size: int, threads: int) -> Subject:
    batch = chaturaji.Batch(size, variant, seed=1, threads=threads)

    def advance() -> int:
        batch.step(batch.random_actions())
        return size

    # By then the games are at all stages.
    for _ in range(300):
        advance()
    return Subject(variant, threads, advance)


def open_spiel() -> Subject | None:
    try:
        import pyspiel
        from open_spiel.python.observation import make_observation
    except ImportError:
        return None
    game = pyspiel.load_game("chess")
    # Filling NumPy arrays is quicker than the lists of `observation_tensor` and `legal_actions_mask`.
    observation = make_observation(game)
    mask = np.zeros(game.num_distinct_actions(), np.bool_)
    rng = random.Random(1)

    def advance() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            observation.set_from(state, state.current_player())
            legal = state.legal_actions()
            mask.fill(False)
            mask[legal] = True
            state.apply_action(rng.choice(legal))
        return int(state.move_number())

    return Subject("OpenSpiel's chess", 1, advance)


def ratio(upper: list[float], lower: list[float]) -> str:
    return f"{statistics.median(upper) / statistics.median(lower):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=512, help="the games in a batch")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.3, help="of each run")
    arguments = parser.parse_args()
    peer = open_spiel()
    pairs = [[ours(it, arguments.size, threads) for threads in (1, 2)] for it in chaturaji.VARIANTS]
    subjects = [subject for pair in pairs for subject in pair] + ([peer] if peer else [])
    for _ in range(arguments.runs):
        for subject in subjects:
            subject.run(arguments.seconds)

    for title, figure in [("second", "by_clock"), ("second of CPU time", "by_cpu")]:
        print(f"\n| steps a {title} | one core | times OpenSpiel | two cores | times one core |")
        print("| --- | --- | --- | --- | --- |")
        theirs = getattr(peer, figure, None)
        if peer and theirs:
            print(f"| {peer.name} | {statistics.median(theirs):,.0f} | | | |")
        for pair in pairs:
            one, two = (getattr(subject, figure) for subject in pair)
            cells = [f"`{pair[0].name}`", f"{statistics.median(one):,.0f}"]
            cells += [ratio(one, theirs) if theirs else "", f"{statistics.median(two):,.0f}"]
            print("|", " | ".join([*cells, ratio(two, one)]), "|")
    if sys.platform != "win32":
        print(f"\nThe load of the last minute was {os.getloadavg()[0]:.1f}.")


if __name__ == "__main__":
    main()
