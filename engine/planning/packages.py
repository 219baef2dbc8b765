"""Packages that are worth the same to me but differ for them."""

from dataclasses import replace

from engine.forecast import Situation
from engine.game import Offer
from engine.menu import menu
from engine.value import Valuer
from engine.view import View

# Two packages count as equal within this share of the range of my values.
EQUAL = 0.03
EMPHASIS = 4


def equivalents(view: View, situation: Situation, valuer: Valuer, offer: Offer) -> list[Offer]:
    """Up to two others, each the best for them should another issue prove their first."""
    gauge, (worst, best) = situation.gauge, valuer.extremes() or (0.0, 0.0)
    if len(gauge.weights) < 2:
        return []
    found: list[Offer] = []
    for index in sorted(range(len(gauge.weights)), key=lambda i: -gauge.weights[i])[:4]:
        weights = tuple(w * (EMPHASIS if i == index else 1) for i, w in enumerate(gauge.weights))
        offers = menu(view, situation.state, valuer, replace(gauge, weights=weights))
        gap, nearest = min(
            ((abs(valuer.gain(other) - valuer.gain(offer)), n) for n, other in enumerate(offers)),
            default=(float("inf"), 0),
        )
        if gap <= EQUAL * (best - worst) and offers[nearest] not in (offer, *found):
            found.append(offers[nearest])
        if len(found) == 2:
            break
    return found
