"""The counterpart's values as best they can be told, for a frontier or a stand-in."""

import numpy as np

from engine.advisor import Advisor, Position
from engine.game import Negotiation, Pref, Side
from engine.value import Valuer
from engine.view import terms_of

# With several issues, no deal is taken to be worth this share of their best one.
WALK_AWAY = 0.3


def values_known(game: Negotiation, seat: int) -> bool:
    valuer = Valuer(terms_of(game), seat, game.sides[seat])
    return all(map(valuer.knows, range(len(game.issues))))


def with_estimates(game: Negotiation, advisor: Advisor, position: Position) -> Negotiation:
    """The game with their values filled in from the belief, wherever they are not known."""
    them, terms = advisor.view.other, advisor.view.terms
    if values_known(game, them):
        return game
    gauge, limit = advisor.situation(position).gauge, advisor.outlook(position).limit
    given, prefs, walk_away = game.sides[them], {}, 100 * WALK_AWAY
    for index, issue in enumerate(game.issues):
        weight = 100 * gauge.weights[index]
        wants = "high" if terms.directions[them][index] > 0 else "low"
        if issue.options:
            guess = Pref(weight=weight, options=gauge.options[index])
        elif issue.total:
            guess = Pref(per_unit=weight / issue.total)
            if limit:
                kept = limit.median if them == 0 else issue.total - limit.median
                walk_away = kept * weight / issue.total
        elif limit:
            guess, walk_away = Pref(wants=wants, limit=limit.median), 0
        elif issue.bounds:
            guess = Pref(wants=wants, weight=weight)
        else:
            figures = [t.first.get(issue.name) for t in position.state.trails]
            said = np.array([figure for figure in figures if figure is not None], float)
            worst = None if not len(said) else float(said.min() if wants == "high" else said.max())
            guess, walk_away = Pref(wants=wants, limit=worst), 0
        known = given.prefs.get(issue.name, Pref()).model_dump(exclude_none=True)
        prefs[issue.name] = guess.model_copy(update=known)
    side = Side(prefs=prefs, walk_away=given.walk_away or walk_away)
    return game.with_side(them, prefs=side.prefs, walk_away=side.walk_away)
