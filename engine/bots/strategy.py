"""A bot's move, from its own view alone. No text reaches this module."""

from dataclasses import replace
from random import Random

from engine.bots.styles import Style
from engine.game import Offer
from engine.gauge import Gauge, gauge_for
from engine.menu import menu
from engine.state import Move, State, turns_left
from engine.value import Valuer
from engine.view import View

# Without a deadline, a bot has made all its concessions after this many offers.
PATIENCE = 8


def choose(view: View, style: Style, state: State, rng: Random) -> Move:
    valuer = Valuer(view.terms, view.seat, view.mine)
    left = turns_left(view.terms.rules, state)

    def gain(offer: Offer) -> float:
        return (valuer.value(offer) or 0.0) - view.mine.walk_away

    whole = len(state.table) == len(view.terms.issues)
    acceptable = state.table_by == view.other and whole and not valuer.too_low(state.table)
    if left is not None and left <= 1:
        return Move(view.seat, "accept" if acceptable else "quit")
    gauge = _guess(view, state)
    offers = menu(view, state, valuer, gauge)
    if not offers:
        return Move(view.seat, "accept" if acceptable else "quit")

    own, other = state.trails[view.seat], state.trails[view.other]
    opening = (
        gain(own.first) if own.count else gain(offers[0]) * style.opening * rng.uniform(0.92, 1)
    )
    progress = own.count / PATIENCE
    if left is not None:
        progress = max(progress, state.turns / max(state.turns + left - 3, 1), left <= 3)
    by_clock = min(progress, 1.0) ** style.stubbornness * (1 - style.reserve) * opening
    theirs = gain(state.table | other.last) - gain(state.table | other.first) if whole else 0.0
    follows = style.reciprocity * (progress < 1)
    conceded = follows * max(theirs, 0.0) + (1 - follows) * by_clock
    wanted = max(opening - conceded * rng.uniform(0.9, 1.1), opening * style.reserve)
    wanted = min(wanted, gain(own.last)) if own.count else wanted
    offer = next((offer for offer in reversed(offers) if gain(offer) >= wanted - 1e-9), offers[0])
    if own.count and gain(offer) > gain(own.last):
        offer = own.last
    # Waiting costs a round, and a last offer may be refused.
    patience = view.terms.rules.discount[view.seat] * (
        0.75 if left is not None and left <= 3 else 0.97
    )
    if acceptable and gain(state.table) >= min(wanted, gain(offer)) * patience:
        return Move(view.seat, "accept")
    return Move(view.seat, "offer", offer)


def _guess(view: View, state: State) -> Gauge:
    """Takes the other side to care about whatever it last asked most for."""
    gauge = gauge_for(view.terms, view.other, state)
    asked = state.trails[view.other].last
    options, weights = {}, []
    for index, issue in enumerate(view.terms.issues):
        if isinstance(option := asked.get(issue.name), str):
            options[index] = {o: 0.8 if o == option else 0.3 for o in issue.options}
        weights.append(
            gauge.weights[index] * (0.5 + max(gauge.place(index, asked.get(issue.name)), 0))
        )
    return replace(gauge, weights=tuple(weights), options=options)
