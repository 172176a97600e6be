"""Files of `chaturaji selfplay` as arrays."""

from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._checks import MOST_ROWS, whole
from ._native import Position
from ._net import Forecasts


@dataclass(frozen=True, eq=False, repr=False)
class Examples:
    """Positions of self-play, one in each row, before the throw: a file does not keep the dice."""

    positions: list[Position]
    games: NDArray[np.int64]
    """The game's place in the file, from 0."""
    seats: NDArray[np.uint8]
    observations: NDArray[np.uint8]
    actions: NDArray[np.int64]
    """Two columns for the turn played, with -1 for no action. A solved position has no turn."""
    masks: NDArray[np.bool_] | None
    """Only without dice."""
    policies: NDArray[np.float32] | None
    """Only without dice: what the search teaches. A row is all zero where the file has none."""
    forecasts: Forecasts
    """What the search or the solver expected. In `modern` the file has no `wins`."""
    results: Forecasts
    """How the game ended, or the true value of the solved position at which it stopped."""

    def __len__(self) -> int:
        return len(self.positions)


def read_selfplay(path: str | PathLike[str], rows: int = 4096) -> Iterator[Examples]:
    """The positions of a file in their order, up to `rows` at a time."""
    return _chunks(_native.SelfPlay(path), whole("rows", rows, 1, MOST_ROWS))


def _chunks(file: _native.SelfPlay, rows: int) -> Iterator[Examples]:
    while fields := file.read(rows):
        for name in ("forecasts", "results"):
            fields[name] = Forecasts(*fields[name])
        yield Examples(**fields)
