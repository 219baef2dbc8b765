"""BOND's menu: every offer scored as my value plus λ times their expected value."""

from engine.forecast import Situation
from engine.game import Offer
from engine.menu import menu
from engine.value import Valuer
from engine.view import View

LAMBDA = 1.0


def ranked(view: View, situation: Situation, valuer: Valuer) -> list[Offer]:
    """Their value is put on my scale, as on the campsite, where both can win the same points."""
    offers = menu(view, situation.state, valuer, situation.gauge)
    gauge = situation.gauge
    worst, best = valuer.extremes() or (0.0, 1 / (abs(gauge.axes[0].slope) or 1))
    return sorted(
        offers, key=lambda offer: -valuer.gain(offer) - LAMBDA * (best - worst) * gauge.worth(offer)
    )
