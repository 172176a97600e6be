"""The plain values that positions, searches and reviews give. Four figures are indexed by `Seat`."""

from dataclasses import dataclass
from enum import IntEnum

from ._native import Position, Turn

Dice = tuple[int, int]
Four = tuple[float, float, float, float]


class Seat(IntEnum):
    """One of the four players, in the order of play."""

    RED = 0
    BLUE = 1
    YELLOW = 2
    GREEN = 3


@dataclass(frozen=True)
class Outcome:
    """The end of a game."""

    ending: str
    """As in a record, such as `three-kings` or `repetition`."""
    winners: tuple[Seat, ...]
    """The seats with the most points."""


@dataclass(frozen=True)
class Forecast:
    """How a game is expected to end for each seat."""

    points: Four
    leads: Four
    wins: Four
    """The chances of first place. A tie counts as a share."""
    places: Four | None
    """From 1 to 4. Only `modern` has them."""


@dataclass(frozen=True)
class Line:
    """One of the best turns."""

    turn: Turn
    replies: tuple[Turn, ...]
    """The turns expected after it. With dice there are none."""
    forecast: Forecast
    is_exact: bool
    """Whether the forecast is that of perfect play."""


@dataclass(frozen=True)
class Analysis:
    """What a search has found."""

    best: Turn
    """The turn to play. Below level 20 it need not be that of the first line."""
    lines: tuple[Line, ...]
    """Best first, and never none."""
    depth: int
    nodes: int
    time: float
    """In seconds."""


@dataclass(frozen=True)
class ReviewedTurn:
    """A turn set against the best one."""

    position: Position
    """Before the turn."""
    dice: Dice | None
    turn: Turn
    best: Turn
    loss: float
    """In places in `modern`, and else in points of the mover's lead."""
    grade: str | None
    """`inaccuracy`, `mistake` or `blunder`."""
    is_close_call: bool
    """Whether a deeper search may well give another grade."""
    reason: str | None
    """Why a turn with a grade was bad, in plain sentences."""
    is_forced: bool
    is_exact: bool
    luck: Four
    """What the roll did to each seat's lead."""
    forecast: Forecast
    """After the turn."""


@dataclass(frozen=True)
class Account:
    """One seat's game, added up."""

    choices: int
    """The turns in which it had a choice."""
    loss: float
    luck: float


@dataclass(frozen=True)
class Review:
    """A game, judged turn by turn."""

    depth: int
    opening: Forecast
    turns: tuple[ReviewedTurn, ...]
    accounts: tuple[Account, Account, Account, Account]
