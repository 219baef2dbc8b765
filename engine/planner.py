"""The best moves now, by expected value over my next few offers."""

from dataclasses import dataclass

import numpy as np

from engine.forecast import Forecaster, Situation, acceptance
from engine.game import Act, Offer
from engine.menu import menu, working_valuer
from engine.ports import Floats
from engine.state import turns_left
from engine.value import Valuer
from engine.view import View

LOOK_AHEAD = 3
# The chance that the talk outlives a refused offer of mine.
SURVIVAL = 0.92


@dataclass(frozen=True)
class Suggestion:
    act: Act
    offer: Offer | None
    # What the deal is worth to me; None where I have not given my values.
    value: float | None
    accept: float | None
    reason: str


def suggest(view: View, situation: Situation, forecaster: Forecaster) -> list[Suggestion]:
    """Up to three moves, best first. None is worse than my limit or my walk-away."""
    state = situation.state
    if state.status != "open":
        return []
    valuer, known = working_valuer(view, state), Valuer(view.terms, view.seat, view.mine)

    def gain(offer: Offer) -> float:
        return (valuer.value(offer) or 0.0) - view.mine.walk_away

    whole = len(state.table) == len(view.terms.issues)
    takeable = state.table_by == view.other and whole and not known.too_low(state.table)
    standing = state.trails[view.other].last
    in_hand = len(standing) == len(view.terms.issues) and not known.too_low(standing)
    fallback = max(gain(standing), 0.0) if in_hand else 0.0
    left = turns_left(view.terms.rules, state)
    tries = LOOK_AHEAD if left is None else min(left // 2, LOOK_AHEAD)
    offers = menu(view, state, valuer, situation.gauge) if tries else []
    offers = [offer for offer in offers if not takeable or gain(offer) > fallback]

    moves, best = [], 0.0
    if offers:
        chances = acceptance(forecaster, situation, offers)
        patience = view.terms.rules.discount[view.seat]
        gains = np.array([gain(offer) for offer in offers])
        expected = _expected(gains, chances, fallback, tries, SURVIVAL * patience**2)
        best = float(expected.max()) * (patience if state.offers else 1.0)
        for index, reason in _distinct(expected, gains):
            offer = offers[index]
            moves.append(
                Suggestion("offer", offer, known.value(offer), float(chances[index]), reason)
            )
    if takeable:
        value = known.value(state.table)
        now = gain(state.table) >= best
        reason = (
            "Holding out is unlikely to gain more." if now else "Certain, but there may be more."
        )
        if value is None:
            reason += " Check it against your limit, which is not set."
        moves.insert(0 if now else 2, Suggestion("accept", state.table, value, 1.0, reason))
    if not moves and state.table:
        reason = "No deal within reach beats your walk-away."
        moves.append(Suggestion("quit", None, view.mine.walk_away, None, reason))
    return moves[:3]


def _expected(gains: Floats, chances: Floats, fallback: float, tries: int, carry: float) -> Floats:
    """The value of opening with each offer and conceding well from there.

    They have one threshold, so a later offer wins only the chance that it adds.
    """
    added = (chances[None, :] - chances[:, None]).clip(min=0)
    after_refusal = (1 - chances) * fallback
    for _ in range(tries - 1):
        onward = np.where(added > 0, added * gains + carry * after_refusal, 0).max(1)
        after_refusal = np.maximum(onward, (1 - chances) * fallback)
    return chances * gains + carry * after_refusal


def _distinct(expected: Floats, gains: Floats) -> list[tuple[int, str]]:
    """The best offer, then the best of those that are clearly bolder or safer."""
    first = int(expected.argmax())
    picked = [(first, "The best balance of value and chance.")]
    apart = np.ptp(gains) / 8
    for _ in range(2):
        taken = gains[[index for index, _ in picked]]
        free = np.abs(gains[:, None] - taken).min(1) > apart
        other_side = free & ((gains - taken[0]) * (taken[-1] - taken[0]) < 0)
        free = other_side if other_side.any() else free
        if free.any():
            index = int(np.where(free, expected, -np.inf).argmax())
            bolder = gains[index] > gains[first]
            picked.append(
                (
                    index,
                    "Bolder: worth more, less likely."
                    if bolder
                    else "Safer: likelier, worth less.",
                )
            )
    return picked
