"""Many games that step together."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._checks import MOST_ROWS, MOST_THREADS, Threads, maybe_whole, seed_or_entropy, whole
from ._native import ACTIONS, PLANES, Decision


class Batch:
    """`size` games that each take one action a step. A game that ends starts again in that step.

    Every step writes over the same arrays, so copy what you keep. `reward` is `lead` or `place`, by
    default what the variant counts. It steps on all cores unless `threads` says otherwise, and a
    `seed` gives the same games with any number.
    """

    observations: NDArray[np.uint8]
    """`(size, 8, 8, PLANES)`: what the seat to move sees."""
    masks: NDArray[np.bool_]
    """`(size, ACTIONS)`: its legal actions."""
    seats: NDArray[np.uint8]
    """`(size,)`: the seat to move."""
    points: NDArray[np.uint16]
    """`(size, 4)`: by `Seat`. Those of a game that has just ended are its final ones."""
    rewards: NDArray[np.float32]
    """`(size, 4)`: by `Seat`, and zero unless the game has just ended."""
    done: NDArray[np.bool_]
    """`(size,)`: whether it has. Its observation, mask and seat are then of the next game."""

    def __init__(
        self,
        size: int,
        variant: str = "chaturaji",
        *,
        reward: str | None = None,
        seed: int | None = None,
        threads: int | None = None,
    ) -> None:
        self._size = whole("size", size, 1, MOST_ROWS)
        threads = maybe_whole("threads", threads, 1, MOST_THREADS)
        seed = seed_or_entropy(seed)
        self._games = _native.Batch(self._size, variant, reward, seed, threads)
        self._threads = Threads(self._games.threads())
        self.observations = np.zeros((size, 8, 8, PLANES), np.uint8)
        self.masks = np.zeros((size, ACTIONS), np.bool_)
        self.seats = np.zeros(size, np.uint8)
        self.points = np.zeros((size, 4), np.uint16)
        self.rewards = np.zeros((size, 4), np.float32)
        self.done = np.zeros(size, np.bool_)
        self.reset(seed)

    def __len__(self) -> int:
        return self._size

    def reset(self, seed: int | None = None) -> None:
        """Starts every game again. With a seed, all is as in a new batch with that seed."""
        self._threads.check()
        self._games.reset(maybe_whole("seed", seed, 0, 2**64 - 1), self)

    def step(self, actions: ArrayLike) -> None:
        """Takes one action in each game. If one is illegal, none is taken."""
        self._threads.check()
        array = np.asarray(actions)
        if array.dtype.kind not in "iu" or array.shape != (self._size,):
            raise ValueError(
                f"the actions are {array.dtype} in the shape {array.shape};"
                f" expected whole numbers in the shape {(self._size,)}"
            )
        self._games.step(np.require(array, np.int64, ["C", "A"]), self)

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game. Each legal one is as likely as any other."""
        self._threads.check()
        return self._games.random_actions()

    def decision(self, index: int) -> Decision:
        """What one game waits for, with its position and dice."""
        return self._games.decision(whole("index", index, 0, self._size - 1))
