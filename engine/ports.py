"""What the engine needs from the learned models."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.game import Turn
from engine.state import Move, State
from engine.view import Terms, View

if TYPE_CHECKING:
    from engine.forecast import Forecaster

Floats = NDArray[np.floating[Any]]
Topic = Literal["none", "greeting", "priorities", "limit", "why", "other question"]


class Reader(Protocol):
    def read(self, terms: Terms, state: State, turn: Turn) -> Move:
        """The move that the turn's text makes."""

    def topic(self, terms: Terms, text: str) -> tuple[Topic, tuple[int, ...]]:
        """What the text asks about, and the issues that it names."""

    def embed(self, terms: Terms, text: str) -> Floats:
        """The text as one vector."""

    def tactics(self, terms: Terms, text: str) -> list[str]:
        """The tactics that the text uses, by CaSiNo's names."""


@dataclass(frozen=True)
class Evidence:
    """What the talk so far says about one seat's preferences."""

    # Log-likelihood of each issue (row) holding each rank (column).
    ranks: Floats
    # How well the latest turn spoke of each (issue, option), from -1 to 1.
    liking: dict[tuple[int, str], float] = field(default_factory=dict)
    # The listener's own summary of the talk, handed back with the next turn.
    memory: Any = None


class Listener(Protocol):
    def listen(
        self, terms: Terms, seat: int, before: Evidence, state: State, turn: Turn, move: Move
    ) -> Evidence:
        """Evidence about `seat` once `turn`, taken in `state`, is added to `before`."""


class Player(Protocol):
    def reply(self, turns: Sequence[Turn], state: State) -> Turn: ...


class Phraser(Protocol):
    def reword(self, text: str, manner: str, seed: int) -> Iterator[str]:
        """The message in other words, piece by piece. Nothing is checked."""


@dataclass(frozen=True)
class Models:
    name: str
    reader: Reader
    listener: Listener
    forecaster: "Forecaster"
    phraser: Phraser | None = None
    # The student bot for a seat, from an adapter or GGUF that the user names, or the shipped one.
    student: Callable[[View, str | None], Player] | None = None
