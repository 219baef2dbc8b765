"""A bot's move, from its own view alone. No text reaches this module."""

from dataclasses import replace
from random import Random

from engine.bots.styles import Style
from engine.gauge import Gauge, gauge_for
from engine.menu import menu
from engine.state import Move, State, turns_left
from engine.value import Valuer
from engine.view import View

# Without a deadline, a bot has made all its concessions after this many offers.
PATIENCE = 8


def choose(view: View, style: Style, state: State, rng: Random) -> Move:
    valuer = Valuer(view.terms, view.seat, view.mine)
    gain, left = valuer.gain, turns_left(view.terms.rules, state)
    own, other = state.trails[view.seat], state.trails[view.other]
    acceptable = state.table_by == view.other and valuer.acceptable(state.table, state.offers)
    offers = menu(view, state, valuer, _guess(view, state))
    offers = [offer for offer in offers if valuer.acceptable(offer, state.offers + 1)]
    if not offers:
        return Move(view.seat, "accept" if acceptable else "quit")
    opening = (
        gain(own.first) if own.count else gain(offers[0]) * style.opening * rng.uniform(0.92, 1)
    )
    if left is not None and left <= 1:
        enough = acceptable and gain(state.table) >= opening * style.reserve * style.pride
        return Move(view.seat, "accept" if enough else "quit")
    stonewalled = len(other.recent) > 1 and other.recent[-1] == other.recent[-2]
    if stonewalled and not acceptable and rng.random() < style.temper:
        return Move(view.seat, "quit")

    progress = own.count / PATIENCE
    if left is not None:
        progress = max(state.turns / max(state.turns + left - 3, 1), left <= 3)
    by_clock = min(progress, 1.0) ** style.stubbornness * (1 - style.reserve) * opening
    theirs = gain(state.table | other.last) - gain(state.table | other.first)
    follows = style.reciprocity * (progress < 1)
    conceded = follows * max(theirs, 0.0) + (1 - follows) * by_clock
    wanted = max(opening - conceded * rng.uniform(0.9, 1.1), opening * style.reserve)
    wanted = min(wanted, gain(own.last)) if own.count else wanted
    offer = next((offer for offer in reversed(offers) if gain(offer) >= wanted - 1e-9), offers[0])
    if own.count and gain(offer) > gain(own.last) and valuer.acceptable(own.last):
        offer = own.last
    # Waiting costs a round, and a last offer may be refused.
    risk = 0.75 + 0.2 * style.pride if left is not None and left <= 3 else 0.97
    patience = view.terms.rules.discount[view.seat] * risk
    if acceptable and gain(state.table) >= min(
        wanted * patience, gain(offer) * patience, opening * style.content
    ):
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
        place = gauge.place(index, asked.get(issue.name))
        weights.append(gauge.weights[index] * (0.5 + max(place, 0)))
    return replace(gauge, weights=tuple(weights), options=options)
