"""How the deal compares with those that were to be had."""

from dataclasses import dataclass

import numpy as np

from engine.estimate import values_known, with_estimates
from engine.game import Offer
from engine.outcome_space import OutcomeSpace
from engine.session import Session


@dataclass(frozen=True)
class Result:
    space: OutcomeSpace
    # Whether their values are only inferred.
    estimated: bool
    deal: Offer | None
    # My gain, and the most that any deal acceptable to them would have given.
    gain: float
    available: float
    better_for_both: Offer | None

    @property
    def share(self) -> float | None:
        return min(max(self.gain / self.available, 0), 1) if self.available > 0 else None


def result_of(session: Session) -> Result | None:
    """None while a bot's values are still hidden, or if mine were never given."""
    game, me, state = session.game, session.view.seat, session.state
    if not values_known(game, me) or (session.info.bot and state.status == "open"):
        return None
    estimated = not values_known(game, 1 - me) or bool(session.info.bot and session.info.bot.fitted)
    space = OutcomeSpace(with_estimates(game, session.advisor, session.positions[-1]))
    mine = space.sides[me]
    deal = game.deal or (state.table if state.status == "agreed" else None)
    deal = deal if deal and mine.value(deal) is not None else None
    gain = mine.gain(deal, state.offers) if deal else 0.0
    available = max([gain, *map(mine.gain, space.frontier)])
    now = space.value(deal) if deal else np.array([side.side.walk_away for side in space.sides])
    steps = space.values - now
    both = np.where(
        (steps >= 0).all(1), (steps + 1e-6).prod(1) * (steps.max(1, initial=0) > 1e-6), 0
    )
    better = space.frontier[int(both.argmax())] if both.any() else None
    return Result(space, estimated, deal, gain, available, better)
