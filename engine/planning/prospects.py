"""What each move open to me is worth, if I play on well afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.forecast import Forecaster, Situation
from engine.game import Offer, Stance
from engine.menu import menu, thinned, working_valuer
from engine.planning.projection import Round, project
from engine.ports import Floats
from engine.state import State, discount
from engine.value import TOLERANCE, Valuer
from engine.view import View

# How much of their gain counts as mine.
REGARD: dict[Stance, float] = {"competitive": 0.0, "balanced": 0.35, "cooperative": 0.8, "bond": 0}
GRID = np.linspace(0, 1, 33)
MOST_OFFERS = 60


@dataclass(frozen=True)
class Prospects:
    """Figures are gains over my walk-away. Offers run from the best for me to the worst."""

    valuer: Valuer
    offers: list[Offer]
    gains: Floats
    # The chance of acceptance now, and at my last try.
    chances: Floats
    eventual: Floats
    expected: Floats
    # Of taking their offer, where I can.
    in_hand: float | None

    @property
    def best(self) -> float:
        return max(float(self.expected.max(initial=0)), self.in_hand or 0.0)


def prospects(
    view: View, situation: Situation, forecaster: Forecaster, also: Sequence[Offer] = ()
) -> Prospects:
    """`also` are offers to weigh besides those on the menu."""
    state, worth = situation.state, situation.gauge.worth
    valuer, known = working_valuer(view, state), Valuer(view.terms, view.seat, view.mine)
    own = [*state.trails[view.seat].recent[-1:], *state.trails[view.other].recent]
    offers = thinned(menu(view, state, valuer, situation.gauge), MOST_OFFERS)
    offers += [offer for offer in own if valuer.acceptable(offer) and offer not in offers]
    # An offer right at my limit gains nothing, and would put the limit in a draft.
    offers = [
        offer
        for offer in offers
        if known.acceptable(offer, state.offers + 1) and valuer.gain(offer) > TOLERANCE
    ]
    offers = sorted([*offers, *also], key=lambda offer: -valuer.gain(offer))
    values = np.array([valuer.value(offer) or 0.0 for offer in offers])
    worths = np.array([worth(offer) for offer in offers])
    # Their gain is counted at the rate at which the menu trades it for mine.
    rate = np.ptp(values) / np.ptp(worths) if offers and np.ptp(worths) else 0.0
    regard = REGARD[view.mine.stance] * rate

    def payoff(value: Floats | float, their_worth: Floats | float, delay: int) -> Floats:
        gain = value * discount(view.terms.rules, view.seat, state.offers + delay)
        shared = regard * (their_worth - worths.min()) if regard else 0.0
        return np.asarray(gain - view.mine.walk_away + shared)

    def taking(offer: Offer, delay: int) -> float | None:
        if not known.acceptable(offer, state.offers + delay):
            return None
        return float(payoff(valuer.value(offer) or 0.0, worth(offer), delay))

    in_hand = taking(state.table, 0) if state.table_by == view.other else None
    rounds = project(forecaster, situation, offers) if offers else []
    if not rounds:
        nothing = np.zeros(0)
        return Prospects(valuer, [], nothing, nothing, nothing, nothing, in_hand)
    curves = np.maximum.accumulate([_curve(r, offers, state, view.other) for r in rounds])
    payoffs = [payoff(values, worths, 2 * k + 1) for k in range(len(rounds))]
    counters = [max(taking(r.counter, 2 * k + 2) or 0.0, 0.0) for k, r in enumerate(rounds)]
    expected = _backward(rounds, curves, payoffs, counters)
    gains = values - view.mine.walk_away
    return Prospects(valuer, offers, gains, rounds[0].accept, curves[-1], expected, in_hand)


def _curve(round_: Round, offers: list[Offer], state: State, them: int) -> Floats:
    """An offer that they made themselves is as good to them as their latest, whatever I guess."""
    theirs = np.array([offer in state.trails[them].recent for offer in offers])
    return np.where(theirs, round_.accept[theirs].max(initial=0), round_.accept)


def _backward(
    rounds: list[Round], curves: Floats, payoffs: list[Floats], counters: list[float]
) -> Floats:
    """The value of each offer now, by backward induction.

    They have one toughness throughout, so a later offer wins only the chance that it adds to
    those already refused. `later` holds the value still to be had, for each such spent chance.
    """
    later, spent = np.zeros(len(GRID)), GRID[:, None]
    for k in reversed(range(len(rounds))):
        later = np.maximum(later, (1 - GRID) * counters[k])
        refused = np.maximum(spent, curves[k])
        # Nothing later brings more than I ask now, since an offer is not taken back.
        onward = np.minimum(np.interp(refused, GRID, later), (1 - refused) * payoffs[k].clip(min=0))
        options = (curves[k] - spent).clip(min=0) * payoffs[k] + rounds[k].stay * onward
        later = options.max(1).clip(min=0)
    return np.asarray(options[0])
