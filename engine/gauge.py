"""One scale for how good an offer is for the counterpart, whatever is being traded.

About 0 is very bad for them and about 1 very good. A price is 0.5 at the list price, or at the
first offer where there is none, and moves by 0.1 with each tenth of it.
"""

from dataclasses import dataclass
from functools import cached_property
from operator import mul

import numpy as np

from engine.game import Offer, Value
from engine.ports import Floats
from engine.state import State
from engine.view import Terms

# What the last issue weighs beside the first, for a counterpart whose values are private.
LAST_WEIGHT = 0.4
# Offers far outside the usual range all look alike.
SPAN = (-1.0, 2.0)


@dataclass(frozen=True)
class Axis:
    """An issue's figure as a place on the scale. The slope is 0 while nothing anchors it."""

    anchor: str
    offset: float = 0.5
    slope: float = 0.0

    def place(self, value: float) -> float:
        return min(max(self.offset + self.slope * value, SPAN[0]), SPAN[1])

    def figure(self, place: float) -> float:
        return (place - self.offset) / self.slope


@dataclass(frozen=True)
class Gauge:
    terms: Terms
    axes: tuple[Axis, ...]
    weights: tuple[float, ...]
    # Per choice issue, the place of each option.
    options: dict[int, dict[str, float]]

    def place(self, index: int, value: Value | None) -> float:
        if value is None:
            return 0.5
        if isinstance(value, str):
            return self.options.get(index, {}).get(value, 0.5)
        return self.axes[index].place(value)

    def worth(self, offer: Offer) -> float:
        key = tuple(map(offer.get, self.terms.names))
        if key not in self._worths:
            places = map(self.place, range(len(key)), key)
            self._worths[key] = sum(map(mul, self.weights, places))
        return self._worths[key]

    @cached_property
    def _worths(self) -> dict[tuple[Value | None, ...], float]:
        """The planner asks about the same offers in every round that it imagines."""
        return {}


def gauge_for(
    terms: Terms,
    seat: int,
    state: State,
    importance: Floats | None = None,
    options: dict[int, dict[str, float]] | None = None,
) -> Gauge:
    """The scale for `seat`. Without `importance`, all issues count alike."""
    totals = np.array([issue.total or np.nan for issue in terms.issues])
    # A share matters by the unit, so a bigger pile weighs more.
    weights = np.ones(len(totals)) if np.isnan(totals).any() else totals
    if importance is not None and importance.sum() > 0:
        weights = weights * importance
    axes = tuple(_axis(terms, seat, state, index) for index in range(len(terms.issues)))
    return Gauge(terms, axes, tuple((weights / weights.sum()).tolist()), options or {})


def expected_importance(ranks: Floats) -> Floats:
    return ranks @ np.linspace(1, LAST_WEIGHT, len(ranks))


def _axis(terms: Terms, seat: int, state: State, index: int) -> Axis:
    issue, direction = terms.issues[index], terms.directions[seat][index]
    if issue.kind == "choice":
        return Axis("none")
    priced_alone = issue.kind == "number" and len(terms.issues) == 1 and issue.reference
    if issue.bounds and not priced_alone:
        low, high = issue.bounds
        slope = direction / (high - low)
        return Axis("bounds", 0.5 - slope * (low + high) / 2, slope)
    middle = issue.reference or float(state.opening.get(issue.name, 0))
    if not middle:
        return Axis("none")
    slope = direction / abs(middle)
    return Axis("reference" if issue.reference else "opening", 0.5 - slope * middle, slope)
