"""The rounds to come, as the forecaster expects them while they keep refusing."""

from dataclasses import dataclass, replace

import numpy as np

from engine.forecast import Forecaster, Situation, responses
from engine.game import Offer
from engine.ports import Floats
from engine.state import Move, advance, turns_left

# With no deadline in sight, a talk is planned over this many offers, and fewer as it wears on.
OPEN_ROUNDS = 3
# The chance of outliving a round, besides what is forecast: the corpora keep few talks that fizzle.
PATIENCE, OPEN_PATIENCE = 0.995, 0.92
MOST_ROUNDS = 14
# Swanson's rule: the mean of a skewed spread from its 10th, 50th and 90th percentiles.
MEAN = np.array([0.3, 0.4, 0.3])


@dataclass(frozen=True)
class Round:
    # Per offer, the chance that they accept it, and that the talk goes on if they do not.
    accept: Floats
    stay: Floats
    # What they would counter with; empty if I could no longer take it.
    counter: Offer


def rounds_to_deadline(situation: Situation) -> int | None:
    """How many more offers of mine could be answered; None with no deadline in sight."""
    left = turns_left(situation.terms.rules, situation.state)
    return None if left is None or left // 2 > MOST_ROUNDS else left // 2


def project(forecaster: Forecaster, situation: Situation, offers: list[Offer]) -> list[Round]:
    """`offers` run from the best for me to the worst."""
    rules, them, rounds = situation.terms.rules, situation.seat, []
    deadline, made = rounds_to_deadline(situation), situation.state.trails[1 - them].count
    patience = OPEN_PATIENCE if deadline is None else PATIENCE
    for _ in range(max(OPEN_ROUNDS - made // 2, 1) if deadline is None else deadline):
        chances = responses(forecaster, situation, offers)
        accept = chances[:, 0]
        stay = patience * (1 - chances[:, 3] / (1 - accept).clip(min=1e-6))
        # I am taken to give way only as far as an offer that they would hardly accept.
        stand = offers[max(int(np.argmax(np.r_[accept, 1] > 0.05)) - 1, 0)]
        state = advance(rules, situation.state, Move(1 - them, "offer", stand))
        situation = replace(situation, state=state, messages=_later(situation), imagined=True)
        counter = _expected_offer(forecaster, situation)
        state = advance(rules, state, Move(them, "offer" if counter else "reject", counter))
        situation = replace(situation, state=state, messages=_later(situation))
        rounds.append(Round(accept, stay, counter if state.status == "open" else {}))
    return rounds


def _later(situation: Situation) -> int:
    return situation.messages + (situation.messages > 0)


def _expected_offer(forecaster: Forecaster, situation: Situation) -> Offer:
    offer: Offer = {}
    forecasts = forecaster.next_offer(situation)
    for issue, axis, figures in zip(
        situation.terms.issues, situation.gauge.axes, forecasts, strict=True
    ):
        if issue.options:
            offer[issue.name] = issue.options[int(figures.argmax())]
        elif axis.slope:
            low, high = issue.bounds or (-np.inf, np.inf)
            offer[issue.name] = min(max(axis.figure(float(figures @ MEAN)), low), high)
    return offer
