"""Chaturaji as a PettingZoo AEC environment. `docs/python.md` lists the actions and the planes."""

import reprlib
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import logger, spaces
    from gymnasium.utils import EzPickle
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as _error:
    raise ModuleNotFoundError(f"{_error}; `pip install pettingzoo` adds it") from _error

from . import _native
from ._checks import seed_or_entropy, whole
from ._engine import Engine
from ._native import ACTIONS, PLANES, Decision, DiceRng, Position, Record
from ._results import Seat

__all__ = ["AGENTS", "ChaturajiEnv", "env", "raw_env"]

AGENTS = tuple(seat.name.lower() for seat in Seat)
Observation = dict[str, NDArray[Any]]


class ChaturajiEnv(AECEnv[str, Observation, int | None], EzPickle):
    """One game, in which an action is one move. With dice a seat may act twice in a row.

    `reward` is `lead` or `place`, by default what the variant counts, and is paid at the end.
    `engines` gives seats to our engine, each with a level from 0 to 20, as in `{"blue": 5}`. Those
    seats are not agents, and search up to `nodes` a turn.
    """

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "name": "chaturaji_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    record: Record
    """The game so far, without a turn that is half made."""
    decision: Decision
    """What the game waits for."""

    def __init__(
        self,
        variant: str = "chaturaji",
        *,
        reward: str | None = None,
        engines: Mapping[str, int] | None = None,
        nodes: int = 10_000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        EzPickle.__init__(
            self, variant, reward=reward, engines=engines, nodes=nodes, render_mode=render_mode
        )
        self._start = Position(variant=variant)
        _native.rewards(self._start, reward)  # It refuses a wrong name now, and not at the end.
        self._reward = reward
        self._levels = _levels(engines or {})
        self._nodes = whole("nodes", nodes, 1, 2**64 - 1)
        self._engines: dict[Seat, Engine] = {}
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is {reprlib.repr(render_mode)}; expected ansi or human")
        self.render_mode = render_mode
        self._dice: DiceRng | None = None
        self.possible_agents = [AGENTS[seat] for seat in Seat if seat not in self._levels]
        self.action_spaces = {agent: _action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game, from the position `options["fen"]` if there is one."""
        fen = (options or {}).get("fen")
        start = self._start if fen is None else Position(fen, self._start.variant)
        if start.is_over:
            raise ValueError("the game is over in the position that was given")
        if seed is not None or self._dice is None:
            seed = seed_or_entropy(seed)
            self._dice = DiceRng(seed)
            # A search depends on the endings that its engine has solved, so these are new ones.
            draws = np.random.default_rng(seed).integers(1, 2**63, len(Seat))
            self._engines = {
                seat: Engine(level, seed=int(draws[seat]), options={"Hash": 4})
                for seat, level in self._levels.items()
            }
        self.record = Record(start)
        for seat, engine in self._engines.items():
            engine.clear()
            self.record.set_tag(seat.name.title(), f"Chaturaji, level {self._levels[seat]}")
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._next_turn()

    def observe(self, agent: str) -> Observation:
        """The planes from this agent's seat. Its mask is empty unless it is to move."""
        seat = _seat(agent)
        mask = self.decision.mask() & (seat == self.decision.seat)
        return {"observation": self.decision.observation(seat), "action_mask": mask.view(np.int8)}

    def step(self, action: int | None) -> None:
        """An illegal action raises `ValueError`, and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"the game goes on, and {self.agent_selection} must give an action")
        after = self.decision.play(action)
        if isinstance(after, Decision):
            self.decision = after
        else:
            self.record.play(after, self.decision.dice)
            self._next_turn()
        if self.render_mode == "human":
            self.render()

    def _next_turn(self) -> None:
        """Lets the engines play until an agent is to move or the game is over."""
        assert self._dice is not None
        while not (position := self.record.position).is_over:
            dice = self._dice.throw(position.variant)
            engine = self._engines.get(position.seat)
            if engine is None:
                self.decision = Decision(self.record, dice)
                self.agent_selection = AGENTS[position.seat]
                return
            self.record.play(engine.search(self.record, dice, nodes=self._nodes).best, dice)
        self.decision = Decision(self.record)
        rewards = _native.rewards(position, self._reward)
        self.rewards = {agent: rewards[_seat(agent)] for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def render(self) -> str | None:
        if self.render_mode is None:
            logger.warn("render() shows nothing, since the environment has no render_mode")
            return None
        text = str(self.decision.position)
        if dice := self.decision.dice:
            text += f"\nTurn of {self.decision.seat.name.title()}, with {dice[0]} and {dice[1]}"
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        self._engines = {}
        self._dice = None


def _seat(agent: str) -> Seat:
    if agent not in AGENTS:
        raise ValueError(f"{reprlib.repr(agent)} is not a seat; expected {', '.join(AGENTS)}")
    return Seat(AGENTS.index(agent))


def _levels(engines: Mapping[str, int]) -> dict[Seat, int]:
    levels = {_seat(agent): whole("level", level, 0, 20) for agent, level in engines.items()}
    if len(levels) == len(Seat):
        raise ValueError("engines has all four seats; expected one to be left for an agent")
    return levels


def _action_space() -> spaces.Space[Any]:
    return spaces.Discrete(ACTIONS)


def _observation_space() -> spaces.Space[Any]:
    planes = spaces.Box(0, 255, (8, 8, PLANES), np.uint8)
    mask = spaces.Box(0, 1, (ACTIONS,), np.int8)
    return spaces.Dict({"observation": planes, "action_mask": mask})


raw_env = ChaturajiEnv


def env(
    variant: str = "chaturaji",
    *,
    reward: str | None = None,
    engines: Mapping[str, int] | None = None,
    nodes: int = 10_000,
    render_mode: str | None = None,
) -> AECEnv[str, Observation, int | None]:
    """A `ChaturajiEnv` that also checks the order of calls."""
    return OrderEnforcingWrapper(
        ChaturajiEnv(variant, reward=reward, engines=engines, nodes=nodes, render_mode=render_mode)
    )
