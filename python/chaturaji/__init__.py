"""Chaturaji, the four-player Indian chess: rules, engine, review, and games for learning.

`chaturaji.pettingzoo` has the PettingZoo environment.
"""

from . import _native
from ._batch import Batch
from ._bot import Request, serve
from ._engine import Engine
from ._native import (
    ACTIONS,
    PASS,
    PLANES,
    RESIGN,
    VARIANTS,
    Decision,
    DiceRng,
    Position,
    Record,
    Records,
    Turn,
    parse_records,
    read_records,
    rolls,
)
from ._net import Forecasts, Net, review
from ._results import Account, Analysis, Dice, Forecast, Line, Outcome, Review, ReviewedTurn, Seat
from ._selfplay import Examples, read_selfplay

__version__ = _native.VERSION

__all__ = [
    "ACTIONS",
    "PASS",
    "PLANES",
    "RESIGN",
    "VARIANTS",
    "Account",
    "Analysis",
    "Batch",
    "Decision",
    "Dice",
    "DiceRng",
    "Engine",
    "Examples",
    "Forecast",
    "Forecasts",
    "Line",
    "Net",
    "Outcome",
    "Position",
    "Record",
    "Records",
    "Request",
    "Review",
    "ReviewedTurn",
    "Seat",
    "Turn",
    "parse_records",
    "read_records",
    "read_selfplay",
    "review",
    "rolls",
    "serve",
]
