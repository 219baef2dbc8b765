"""Backward induction for a game whose values are public, against a rational counterpart."""

from dataclasses import dataclass

import numpy as np

from engine.game import Offer
from engine.outcomes import efficient
from engine.ports import Floats
from engine.state import State, discount, turns_left
from engine.value import TOLERANCE, Valuer
from engine.view import View

FINE = 1000
# With discounting and no deadline, offers this far off no longer change today's.
FAR = 600


@dataclass(frozen=True)
class Solution:
    # The least that they accept now, and what it gains me; None if no offer is worth making.
    offer: Offer | None
    gain: float


def solve(view: View, state: State) -> Solution | None:
    """None where theory does not settle the game, or they have shown that they ignore it."""
    rules, left = view.terms.rules, turns_left(view.terms.rules, state)
    if not rules.public_values or (left is None and rules.discount == (1, 1)):
        return None
    mine, theirs = (
        Valuer(view.terms, seat, side)
        for seat, side in ((view.seat, view.mine), (view.other, view.theirs))
    )
    offers = efficient(mine, theirs, FINE)
    if not offers:
        return None
    values = np.array([[side.value(offer) for offer in offers] for side in (mine, theirs)], float)
    # A price has no worth without a deal, so only finite games need the exact grid.
    game = _Game((mine, theirs), values, continuous=left is None or left > FAR)
    steps = min(FAR if left is None else left - 1, FAR)
    if refused := state.trails[view.seat].last:
        back = 1 + (state.table_by == view.other)
        _, due = game.play(1, state.offers + 3 - back, steps + back - 1)
        answered = state.refused or state.table_by == view.other
        if answered and theirs.gain(refused, state.offers + 2 - back) >= max(due, TOLERANCE):
            return None
    waiting, due = game.play(1, state.offers + 2, steps - 1)
    enough = game.payoffs(1, state.offers + 1) >= max(due - TOLERANCE, TOLERANCE)
    gains = np.where(enough, game.payoffs(0, state.offers + 1), -np.inf)
    if steps < 1 or gains.max() <= max(waiting - 1e-3 * np.ptp(values[0]), TOLERANCE):
        return Solution(None, waiting)
    return Solution(offers[int(gains.argmax())], float(gains.max()))


@dataclass(frozen=True)
class _Game:
    sides: tuple[Valuer, Valuer]
    # Per side, the value of each efficient outcome, the best for the first side first.
    values: Floats
    continuous: bool

    def payoffs(self, who: int, number: int) -> Floats:
        side = self.sides[who]
        kept = discount(side.terms.rules, side.seat, number)
        return np.asarray(self.values[who] * kept - side.side.walk_away)

    def play(self, proposer: int, number: int, steps: int) -> tuple[float, float]:
        """Both gains if `proposer` makes the `number`-th offer and `steps` offers remain."""
        gains = [0.0, 0.0]
        for step in reversed(range(steps)):
            who = (proposer + step) % 2
            order = slice(None, None, -1 if who else 1)
            own, other = (self.payoffs(w, number + step)[order] for w in (who, 1 - who))
            due = max(gains[1 - who], float(other[0]))
            if due > other[-1]:
                continue
            if not self.continuous:
                due = float(other[np.searchsorted(other, due - TOLERANCE)])
            if (kept := float(np.interp(due, other, own))) >= gains[who]:
                gains[who], gains[1 - who] = kept, due
        return gains[0], gains[1]
