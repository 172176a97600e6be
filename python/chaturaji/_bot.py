"""A Python callable as an engine, on stdin and stdout."""

import inspect
import queue
import reprlib
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import TextIO

from ._native import VARIANTS, DiceRng, Position, Record, Turn
from ._results import Dice

MOST_LINE_CHARACTERS = 1 << 20
MOST_WAITING_LINES = 64
# The last word of the answer that a command owes, even if it is refused.
OWED = {"go": "bestmove", "fen": "fen", "legal": "legal"}
IGNORED = ("stop", "debug")
# The prefixes of `time` and `inc` in a `go`, by seat.
CLOCKS = (("r", "w", "p1"), ("b", "p2"), ("y", "p3"), ("g", "p4"))


@dataclass(frozen=True)
class Request:
    """All that a `go` tells. Times are in seconds, and a limit that was not sent is `None`."""

    record: Record
    """The turns that came with the position, which is enough to see repetitions."""
    depth: int | None
    nodes: int | None
    time: float | None
    clock: float | None
    """What the mover has left."""
    increment: float
    turns: tuple[Turn, ...] | None
    """The turns to choose from, if the client has narrowed the choice."""
    stop: threading.Event
    """Set when the answer is wanted now."""


def serve(
    choose: Callable[..., Turn | str],
    name: str = "Python",
    variants: Sequence[str] = VARIANTS,
) -> None:
    """Speaks the engine protocol until `quit` or the end of the input.

    For each turn it calls `choose(position, dice)`, which gives a turn or its text. If `choose` has
    a parameter named `request`, that gets a `Request`. What it prints goes to stderr. An exception
    in it, or an illegal turn, is raised from here.
    """
    session = _Session(choose, name, variants, sys.stdout)
    with redirect_stdout(sys.stderr):
        for words, stop in _commands(session.say):
            session.obey(words, stop)


def _commands(say: Callable[[str], None]) -> Iterator[tuple[list[str], threading.Event]]:
    """The lines of stdin. A thread reads ahead, so that `stop` is heard during a `go`."""
    waiting: queue.Queue[tuple[list[str], threading.Event] | None] = queue.Queue(MOST_WAITING_LINES)

    def read() -> None:
        stop = threading.Event()
        is_infinite = False
        try:
            for words in _lines():
                verb = words[0].lower()
                if is_infinite and verb == "isready":
                    say("readyok")
                    continue
                if is_infinite or verb in ("stop", "quit"):
                    stop.set()
                    stop = threading.Event()
                if verb == "quit":
                    break
                is_infinite = verb == "go" and "infinite" in map(str.lower, words)
                waiting.put((words, stop))
        finally:
            if is_infinite:
                stop.set()
            waiting.put(None)

    threading.Thread(target=read, daemon=True).start()
    return iter(waiting.get, None)


def _lines() -> Iterator[list[str]]:
    # Python cannot exit while a thread waits in `sys.stdin` itself.
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as source:
        while line := source.readline(MOST_LINE_CHARACTERS):
            words = line.split()
            while len(line) == MOST_LINE_CHARACTERS and not line.endswith("\n"):
                words = [*words[:1], _TOO_LONG]
                line = source.readline(MOST_LINE_CHARACTERS)
            if words and not words[0].startswith("#"):
                yield words


# It has spaces, so no line can hold it as a word.
_TOO_LONG = f"the line has over {MOST_LINE_CHARACTERS} characters"


class _Session:
    def __init__(
        self, choose: Callable[..., Turn | str], name: str, variants: Sequence[str], out: TextIO
    ) -> None:
        if not callable(choose):
            raise ValueError(f"{reprlib.repr(choose)} cannot be called")  # noqa: TRY004
        listed = [variants] if isinstance(variants, str) else variants
        self.variants = [Position(variant=variant).variant for variant in listed]
        if not self.variants:
            raise ValueError("variants is empty; expected one or more")
        self.choose = choose
        self.takes_request = _has_parameter(choose, "request")
        self.name = " ".join(name.split())
        self.out = out
        self.writing = threading.Lock()
        self.variant = self.variants[0]
        self.record: Record | None = Record(variant=self.variant)
        self.dice: Dice | None = None
        self.dice_were_refused = False
        self.rng = DiceRng()

    def say(self, line: str) -> None:
        with self.writing:
            print(line, file=self.out, flush=True)

    def obey(self, words: list[str], stop: threading.Event) -> None:
        verb, *rest = words
        verb = verb.lower()
        if verb == "position":
            self.start(None)
        self.dice_were_refused |= verb == "roll"
        try:
            if _TOO_LONG in rest:
                raise ValueError(_TOO_LONG)
            request = self.request(rest, stop) if verb == "go" else self.carry_out(verb, rest)
        except ValueError as error:
            self.say(f"info string error {error}")
            if verb in OWED:
                self.say(f"{OWED[verb]} (none)")
            return
        if request:
            best = self.best(request)
            if "infinite" in map(str.lower, rest):
                stop.wait()
            self.say(f"bestmove {best}")

    def carry_out(self, verb: str, words: list[str]) -> Request | None:
        match verb, [word.lower() for word in words]:
            case "uci", []:
                choices = "".join(f" var {variant}" for variant in self.variants)
                self.say(f"id name {self.name}")
                self.say(f"option name UCI_Variant type combo default {self.variants[0]}{choices}")
                self.say("uciok")
            case "isready", []:
                self.say("readyok")
            case "ucinewgame", []:
                self.start(Record(variant=self.variant))
            case "setoption", ["name", "uci_variant", "value", variant] if variant in self.variants:
                self.variant = variant
                self.start(Record(variant=variant))
            case "setoption", _:
                raise ValueError(f"the only option is UCI_Variant: {', '.join(self.variants)}")
            case "position", ["startpos" | "fen" as kind, *rest] if kind == "fen" or rest[:1] in (
                [],
                ["moves"],
            ):
                end = 1 + [*rest, "moves"].index("moves")
                fen = " ".join(words[1:end]) if kind == "fen" else None
                record = Record(Position(fen, self.variant))
                for turn in words[end + 1 :]:
                    record.play(turn)
                self.start(record)
            case "roll", [_, *_] if len(faces := "".join(words)) == 2 and faces.isdecimal():
                dice = (int(faces[0]), int(faces[1]))
                self.game().position.legal_turns(dice)
                self.dice = dice
                self.dice_were_refused = False
            case "fen", []:
                self.say(f"fen {self.game().position.fen()}")
            case "legal", []:
                self.say(
                    " ".join(["legal", *map(str, self.game().position.legal_turns(self.dice))])
                )
            case _ if verb not in IGNORED:
                raise ValueError(f"{reprlib.repr(' '.join([verb, *words]))} is not understood")
        return None

    def start(self, record: Record | None) -> None:
        self.record = record
        self.dice = None
        self.dice_were_refused = False

    def game(self) -> Record:
        if self.record is None:
            raise ValueError("the last 'position' was refused; expected a valid one")
        return self.record

    def request(self, words: list[str], stop: threading.Event) -> Request:
        position = self.game().position
        if self.dice_were_refused:
            raise ValueError("the last 'roll' was refused; expected a valid one")
        numbers, turns = _limits(words)
        if position.has_dice and self.dice is None and not position.is_over:
            self.dice = self.rng.throw(self.variant)
            self.say(" ".join(["roll", *map(str, self.dice or ())]))
        for turn in turns:
            position.play(turn, self.dice)

        def seconds(*keys: str) -> float | None:
            return next((max(numbers[key], 0) / 1000 for key in keys if key in numbers), None)

        prefixes = CLOCKS[position.seat]
        return Request(
            record=self.game().copy(),
            depth=numbers.get("depth"),
            nodes=numbers.get("nodes"),
            time=seconds("movetime"),
            clock=seconds(*(f"{prefix}time" for prefix in prefixes)),
            increment=seconds(*(f"{prefix}inc" for prefix in prefixes)) or 0,
            turns=tuple(turns) or None,
            stop=stop,
        )

    def best(self, request: Request) -> str:
        position = request.record.position
        if position.is_over:
            return "(none)"
        more = {"request": request} if self.takes_request else {}
        record = Record(position)
        record.play(self.choose(position, self.dice, **more), self.dice)
        return str(record.undo()[1])


def _has_parameter(function: Callable[..., object], name: str) -> bool:
    try:
        return name in inspect.signature(function).parameters
    except ValueError:
        return False


def _limits(words: list[str]) -> tuple[dict[str, int], list[Turn]]:
    """The numbers of a `go` by their keys, and the turns after `searchmoves`."""
    clocks = [prefix + end for seat in CLOCKS for prefix in seat for end in ("time", "inc")]
    keys = ["depth", "nodes", "movetime", "movestogo", *clocks]
    numbers: dict[str, int] = {}
    turns: list[Turn] = []
    lists_turns = False
    rest = map(str.lower, words)
    for word in rest:
        if word in keys:
            number = next(rest, "")
            if not number.removeprefix("-").isdecimal() or len(number) > 20:
                raise ValueError(f"{reprlib.repr(number)} is not valid for {word}")
            numbers[word] = int(number)
        elif word == "searchmoves":
            lists_turns = True
        elif lists_turns and word != "infinite":
            turns.append(Turn(word))
        elif word != "infinite":
            raise ValueError(f"{reprlib.repr(word)} is not a limit of go")
    return numbers, turns
