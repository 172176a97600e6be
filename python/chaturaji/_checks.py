"""Checks of numbers, which name the argument that is wrong."""

import os
import reprlib
import secrets
from numbers import Real
from operator import index
from typing import Any

MOST_THREADS = 256
MOST_ROWS = 65536


def whole(name: str, value: Any, least: int, most: int) -> int:
    try:
        if least <= index(value) <= most:
            return index(value)
    except TypeError:
        pass
    raise ValueError(f"{name} is {reprlib.repr(value)}; expected a whole number, {least} to {most}")


def maybe_whole(name: str, value: Any, least: int, most: int) -> int | None:
    return None if value is None else whole(name, value, least, most)


def seconds(name: str, value: Any) -> float:
    if isinstance(value, Real) and not value < 0 and value == value:  # noqa: PLR0124
        return float(value) if value < 1e18 else float("inf")
    raise ValueError(f"{name} is {reprlib.repr(value)}; expected seconds, 0 or more")


def seed_or_entropy(seed: Any) -> int:
    return secrets.randbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1)


class Threads:
    """The threads of an object. A fork does not copy them, and work for them would never end."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._process = os.getpid()

    def check(self) -> None:
        if self.count > 1 and self._process != os.getpid():
            raise RuntimeError(
                "this object's threads were lost in a fork; make it in the child, or with threads=1"
            )
