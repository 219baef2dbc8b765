"""The deals of a game whose values are all known, each side's on a scale from 0 to 1."""

import numpy as np

from engine.game import Negotiation, Offer
from engine.outcomes import efficient
from engine.ports import Floats
from engine.state import State, discount
from engine.value import Valuer
from engine.view import terms_of


class OutcomeSpace:
    """1 is a side's best deal. With a price and limits, that is the other side's limit."""

    def __init__(self, game: Negotiation) -> None:
        self.sides = tuple(Valuer(terms_of(game), seat, game.sides[seat]) for seat in (0, 1))
        self.frontier = efficient(self.sides[0], self.sides[1], 200)
        self.values = np.array([self.value(offer) for offer in self.frontier]).reshape(-1, 2)
        ends = [side.extremes() for side in self.sides]
        best = (
            np.array([end[1] for end in ends if end])
            if all(ends)
            else self.values.max(0, initial=0)
        )
        self._best = np.where(best > 0, best, np.inf)

    def value(self, offer: Offer) -> Floats:
        return np.array([side.value(offer) or 0.0 for side in self.sides])

    def utilities(self, state: State) -> Floats:
        """What each side got: the deal after any delay, or else its walk-away."""
        if state.status != "agreed":
            return np.asarray([side.side.walk_away for side in self.sides] / self._best)
        kept = [discount(side.terms.rules, side.seat, state.offers) for side in self.sides]
        return np.asarray(self.value(state.table) * kept / self._best)

    def distance(self, utilities: Floats) -> float:
        """To the nearest efficient deal that both could take; 0 if there is none."""
        gaps = np.linalg.norm(self.values / self._best - utilities, axis=1)
        return float(gaps.min()) if len(gaps) else 0.0
