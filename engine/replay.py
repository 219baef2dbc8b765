"""Replays negotiations in order, each counterpart remembered from the earlier ones."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from engine.advisor import Advisor, Position
from engine.game import Negotiation
from engine.history import REMEMBERED, Profile, Record, record_of
from engine.ports import Models
from engine.state import Move
from engine.view import terms_of, view_of

Fit = Callable[[str | None, Sequence[Negotiation]], Models]


class Replayer:
    def __init__(self, models: Models, history: int | None = None, fit: Fit | None = None) -> None:
        """`fit` gives the models to use against a counterpart, from their earlier games."""
        self._models, self._fit = models, fit
        self._length = REMEMBERED if history is None else min(history, REMEMBERED)
        self._games: dict[str, deque[Negotiation]] = defaultdict(lambda: deque(maxlen=self._length))
        self._talks: dict[str, deque[list[Record]]] = defaultdict(
            lambda: deque(maxlen=self._length)
        )

    def earlier_talks(self, agent: str | None) -> int:
        return len(self._talks.get(agent or "", ()))

    def advisor(self, game: Negotiation, seat: int, history: int | None = None) -> Advisor:
        talks = list(self._talks.get(game.sides[1 - seat].agent or "", ()))
        recent = talks if history is None else talks[max(len(talks) - history, 0) :]
        profile = Profile([record for talk in recent for record in talk])
        agent = game.sides[1 - seat].agent
        models = self._fit(agent, self._games.get(agent or "", ())) if self._fit else self._models
        return Advisor(view_of(game, seat), models, profile)

    def follow(self, game: Negotiation, advisor: Advisor) -> Iterator[Position]:
        """As `positions`; run to the end, the negotiation is remembered."""
        moves = []
        for position in positions(game, advisor):
            moves += [position.state.last] if position.state.last else []
            yield position
        self.remember(game, moves)

    def remember(self, game: Negotiation, moves: list[Move]) -> None:
        records = defaultdict(list)
        for seat, side in enumerate(game.sides):
            if side.agent and self._length:
                records[side.agent].append(record_of(terms_of(game), seat, moves))
        for agent, talk in records.items():
            self._talks[agent].append(talk)
            if self._fit:
                self._games[agent].append(game)


def positions(game: Negotiation, advisor: Advisor) -> Iterator[Position]:
    """The position before the first turn, and after each."""
    return accumulate(game.turns, advisor.step, initial=advisor.start())
