"""What a forecaster is asked, and its answers in the user's own units."""

from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Protocol

from engine.game import Act, Issue, Offer
from engine.gauge import Gauge
from engine.history import Profile
from engine.outcomes import rounded
from engine.ports import Floats
from engine.state import State
from engine.view import Terms

RESPONSES: dict[Act, str] = {
    "accept": "accept",
    "offer": "counter",
    "reject": "refuse",
    "quit": "walk away",
}


@dataclass(frozen=True)
class Range:
    """An 80% interval."""

    low: float
    median: float
    high: float


@dataclass(frozen=True)
class Situation:
    """All that is public about the counterpart, who sits in `seat`."""

    terms: Terms
    seat: int
    state: State
    gauge: Gauge
    leanings: dict[int, dict[str, float]]
    messages: int
    # The last few messages, each with its speaker.
    dialogue: tuple[tuple[int, str], ...]
    # Their latest message.
    heard: str
    # Where no deal lies on the gauge, if their values are public.
    floor: float | None
    profile: Profile
    # The part of the profile from talks like this one.
    alike: Profile
    # A round that the planner only supposes.
    imagined: bool = False


class Forecaster(Protocol):
    def respond(self, situation: Situation, offers: list[Offer], message: str | None) -> Floats:
        """Per offer, were it made now, the chance of each of `RESPONSES`.

        `message` is its text: None for no words at all, and "" for words yet to be written.
        """

    def next_offer(self, situation: Situation) -> list[Floats]:
        """Per issue: three quantiles on the gauge, or a chance per option."""

    def limit(self, situation: Situation) -> Floats:
        """Three quantiles, on the gauge, of their walk-away point."""


def responses(forecaster: Forecaster, situation: Situation, offers: list[Offer]) -> Floats:
    """The chances of each response to each offer, before any words have been chosen for it."""
    wordless = situation.state.turns > 0 and not situation.messages
    message = "" if situation.terms.rules.messages and not wordless else None
    return forecaster.respond(situation, offers, message)


def as_range(gauge: Gauge, index: int, quantiles: Floats) -> Range | None:
    axis, issue = gauge.axes[index], gauge.terms.issues[index]
    if not axis.slope:
        return None
    low, median, high = sorted(axis.figure(place) for place in quantiles.tolist())
    # People name round figures, so the ends move out to ones.
    step = 10.0 ** floor(log10(0.02 / abs(axis.slope)))
    figures = floor(low / step) * step, median, ceil(high / step) * step
    return Range(*(_within(issue, rounded(issue, figure)) for figure in figures))


def _within(issue: Issue, figure: float) -> float:
    if issue.bounds and (issue.kind == "share" or not issue.reference):
        return min(max(figure, issue.bounds[0]), issue.bounds[1])
    return max(figure, issue.min) if issue.min is not None else figure
