"""The net for many positions at once, and the review of a game."""

from collections.abc import Iterable
from os import PathLike
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch
from ._checks import MOST_THREADS, Threads, maybe_whole
from ._native import Position, Record
from ._results import Review


class Forecasts(NamedTuple):
    """Arrays with a row for each position and a column for each `Seat`."""

    points: NDArray[np.float32]
    leads: NDArray[np.float32]
    wins: NDArray[np.float32]
    places: NDArray[np.float32]
    """NaN unless the variant is `modern`."""


class Net:
    """The built-in nets, or a file that `chaturaji learn` or `train` wrote.

    It works on all cores unless `threads` says otherwise.
    """

    def __init__(self, path: str | PathLike[str] | None = None, *, threads: int | None = None):
        self._net = _native.Net(path, maybe_whole("threads", threads, 1, MOST_THREADS))
        self._threads = Threads(self._net.threads())

    def forecasts(self, positions: Batch | Iterable[Position]) -> Forecasts:
        """How each game is expected to end, before the throw and without a search.

        A game of a batch that stands between two moves is judged as if its turn ended there.
        """
        self._threads.check()
        return Forecasts(*self._net.forecasts(_source(positions)))

    def policies(self, positions: Batch | Iterable[Position]) -> NDArray[np.float32]:
        """For each position, the chance of each action. Only the variants without dice have them."""
        self._threads.check()
        return self._net.policies(_source(positions))

    def review(self, record: Record, depth: int | None = None) -> Review:
        """What each turn lost, and how much was the dice. Ctrl-C ends it."""
        self._threads.check()
        return self._net.review(record, maybe_whole("depth", depth, 1, 30))


def _source(positions: Batch | Iterable[Position]) -> _native.Batch | Iterable[Position]:
    return positions._games if isinstance(positions, Batch) else positions


def review(record: Record, depth: int | None = None, *, threads: int | None = None) -> Review:
    """Reviews a game with the built-in nets, as `chaturaji review` does."""
    return Net(threads=threads).review(record, depth)
