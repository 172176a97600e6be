"""The engine, in this process."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike, fspath
from types import SimpleNamespace

from . import _native
from ._checks import Threads, maybe_whole, seconds
from ._native import Position, Record, Turn
from ._results import Analysis, Forecast

OptionValue = str | int | bool | PathLike[str]


class Engine:
    """An engine. It keeps its options and what it has learned from one search to the next.

    `level` is from 0 to 20, and `lines` is how many of the best turns a search reports. A `seed`
    other than 0 makes the choices of a weak level repeat. `options` are those of the protocol.
    """

    def __init__(
        self,
        level: int = 20,
        *,
        lines: int = 1,
        threads: int = 1,
        seed: int = 0,
        options: Mapping[str, OptionValue] | None = None,
    ) -> None:
        self._engine = _native.Engine()
        self._threads = Threads(1)
        named = {"Skill Level": level, "MultiPV": lines, "Threads": threads, "Seed": seed}
        for name, value in [*named.items(), *(options or {}).items()]:
            self.set_option(name, value)

    def set_option(self, name: str, value: OptionValue = "") -> None:
        """Sets an option of the protocol, such as `Hash`. A refused one changes nothing."""
        text = fspath(value) if isinstance(value, PathLike) else str(value)
        self._engine.set_option(name, text)
        if name.lower() == "threads":
            self._threads = Threads(int(text))

    def clear(self) -> None:
        """Forgets all earlier searches, as before a new game."""
        self._engine.clear()

    def evaluate(self, game: Position | Record) -> Forecast:
        """The forecast before the throw, without a search."""
        return self._engine.evaluate(game)

    def search(
        self,
        game: Position | Record,
        dice: Sequence[int] | None = None,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        clock: float | None = None,
        increment: float = 0,
        turns: Iterable[Turn | str] | None = None,
        progress: Callable[[Analysis], object] | None = None,
        stop: threading.Event | None = None,
    ) -> Analysis:
        """Searches a position, or the last one of a record, until the first limit is met.

        Times are in seconds. `clock` is what the mover has left, of which the search takes a share.
        With no limit and no `stop` it takes one second. `turns` narrows the choice, and `progress`
        is called at each depth. Other threads run meanwhile, and Ctrl-C ends the search.
        """
        self._threads.check()
        if all(limit is None for limit in (depth, nodes, time, clock, stop)):
            time = 1
        only = [turns] if isinstance(turns, str | Turn) else list(turns or ())
        if turns is not None and not only:
            raise ValueError("turns is empty; expected one legal turn or more")
        request = SimpleNamespace(
            depth=maybe_whole("depth", depth, 1, 2**32 - 1),
            nodes=maybe_whole("nodes", nodes, 0, 2**64 - 1),
            time=None if time is None else seconds("time", time),
            clock=None if clock is None else seconds("clock", clock),
            increment=seconds("increment", increment),
            turns=only,
            progress=progress,
            is_stopped=None if stop is None else stop.is_set,
        )
        return self._engine.search(game, dice, request)
