"""The rows that the forecaster sees, in training and in use. All are public and scale-free."""

from itertools import pairwise
from math import asinh, log, log1p

import numpy as np

from engine.forecast import Situation
from engine.game import Offer
from engine.gauge import gauge_for
from engine.history import Profile, family_of
from engine.ports import Floats
from engine.state import turns_left

NONE = np.zeros(0)
FAMILIES = ("selling", "buying", "share", "package")
ANCHORS = ("reference", "bounds", "opening")
WORTH_KNOTS = np.array([-0.6, -0.2, 0, 0.1, 0.2, 0.3, 0.35, 0.4, 0.45, 0.499, 0.5, 0.6, 0.8, 1.2])
GAP_KNOTS = np.array([-0.8, -0.4, -0.25, -0.15, -0.1, -0.07, -0.04, -0.02, -0.002, 0, 0.1])
STEP_KNOTS = np.array([-0.1, -0.002, 0, 0.02, 0.06, 0.15, 0.4])
FLOOR_KNOTS = np.array([-0.1, -0.002, 0, 0.05, 0.15, 0.4])
COURSE_KNOTS = np.array([-0.2, -0.08, -0.03, -0.01, 0.01, 0.03, 0.08, 0.2])
CLOSED_KNOTS = np.array([0, 0.25, 0.5, 0.75, 1])


def context(situation: Situation) -> Floats:
    """The game, the offers so far and the counterpart's past."""
    terms, state, them = situation.terms, situation.state, situation.seat
    rules, worth = terms.rules, situation.gauge.worth
    left = turns_left(rules, state)
    last = state.last
    row: list[float] = [
        *(family_of(terms, them) == family for family in FAMILIES),
        *(situation.gauge.axes[0].anchor == anchor for anchor in ANCHORS),
        left is None,
        *(
            (0, 0, 0, 0)
            if left is None
            else (left <= 2, left <= 4, min(left, 20) / 10, 1 / (left + 1))
        ),
        *(min(5 * (1 - rules.discount[seat]), 2) for seat in (them, 1 - them)),
        situation.floor is not None,
        _centred(situation.floor),
        rules.messages,
        situation.messages > 0,
        log1p(min(situation.messages, 30)) / 2,
        log1p(min(state.turns - state.offers, 30)) / 2,
        state.status == "agreed",
        state.refused,
        state.table_by == them,
        last is not None and last.by == them,
        last is not None and last.act is None,
        len(state.table) / len(terms.issues),
    ]
    for seat in (them, 1 - them):
        trail = state.trails[seat]
        worths = [worth(offer) for offer in (trail.first, *trail.recent)] if trail.count else [0.5]
        steps = [0.0, 0.0, *(after - before for before, after in pairwise(worths[1:]))][::-1]
        row += [trail.count > 0, trail.count > 1, log1p(min(trail.count, 15))]
        row += [_centred(worths[0]), _centred(worths[-1]), 4 * (worths[-1] - worths[0])]
        row += [8 * steps[0], 8 * steps[1], trail.count > 1 and steps[0] == 0]
    theirs, mine = state.trails[them].last, state.trails[1 - them].last
    row.append(4 * (worth(theirs) - worth(mine)) if theirs and mine else 0)
    row += _course(situation)[0]
    prices, alike = _earlier_prices(situation), situation.alike
    for places in prices:
        mark = worth(theirs or mine) if theirs or mine else 0.5
        ends = (places[0], places.mean(), places[-1]) if len(places) else (mark,) * 3
        row += [len(places) / (len(places) + 1), *(4 * (end - mark) for end in ends)]
    row += [*_past(situation.profile), *_past(alike)]
    row += [*_consistency(alike.accepted, alike.refused), *_consistency(*prices[:2])]
    return np.array(row, np.float32).clip(-4, 4)


def _consistency(accepted: Floats, refused: Floats) -> tuple[float, float]:
    """How well one threshold explains their answers, as it does a program's."""
    if not (cases := min(len(accepted), len(refused))):
        return 0.0, 0.0
    ordered = float(np.searchsorted(refused, accepted - 1e-6).mean()) / len(refused)
    trust = 2 * cases / (cases + 3)
    return trust * (2 * ordered - 1), trust * ordered**20


def _course(situation: Situation) -> tuple[list[float], float | None, float | None]:
    """Their concessions as a power of time: its shape, and where it puts their next and last offer."""
    state, worth = situation.state, situation.gauge.worth
    trail, left = state.trails[situation.seat], turns_left(situation.terms.rules, state)
    elapsed = 0.0 if left is None else state.turns / (state.turns + left)
    if trail.count < 2:
        return [2 * elapsed, *(0.0,) * 7], None, None
    first = worth(trail.first)
    given = [first - worth(offer) for offer in trail.recent]
    made, back = trail.count - 1, min(2, trail.count - 2)
    power = 1.0
    if back and given[-1] > 1e-4:
        ratio = given[-1] / max(given[-1 - back], given[-1] / 20)
        power = min(max(log(ratio) / log(made / (made - back)), 0.0), 6.0)
    rounds = made + (3 if left is None else max((left - 1) // 2, 1))
    soon, finally_ = (
        min(max(given[-1], 0) * (n / made) ** power, given[-1] + 0.6) for n in (made + 1, rounds)
    )
    sizes = (given[-1], given[-1] - given[-2], max(given), soon - given[-1], finally_ - given[-1])
    shape = [
        2 * elapsed,
        power / 2,
        left is not None and left % 2,
        *(asinh(100 * size) / 2 for size in sizes),
    ]
    return shape, first - soon, first - finally_


def _earlier_prices(situation: Situation) -> list[Floats]:
    """Where earlier prices lie on today's gauge. Those of quite another size were for other goods."""
    axis = situation.gauge.axes[0]
    if axis.anchor != "opening" or not situation.alike.records:
        return [NONE] * 3
    found = (axis.offset + axis.slope * prices for prices in situation.alike.prices)
    return [np.sort(places[np.abs(places - 0.5) < 0.8]) for places in found]


def _centred(worth: float | None) -> float:
    return 0.0 if worth is None else 3 * (worth - 0.5)


def _past(profile: Profile) -> list[float]:
    """Averages shrunk toward nothing, so that a thin profile says little."""
    taken, refused = len(profile.accepted), len(profile.refused)
    row = [log1p(min(len(profile.records), 32)) / 2, log((taken + 1) / (refused + 1)) / 2]
    row.append(min((taken + refused) / (len(profile.records) + 1), 4) / 2)
    for figures in (profile.accepted, profile.refused, profile.openings, profile.last_offers):
        count = len(figures)
        row += [count / (count + 2), 4 * (float(figures.sum()) - count / 2) / (count + 0.5)]
    for figures in (profile.concessions, profile.walk_aways):
        row += [len(figures) / (len(figures) + 2), 2 * float(figures.sum()) / (len(figures) + 1)]
    return row


def _ramps(figures: Floats, knots: Floats) -> Floats:
    ramps: Floats = (figures[:, None] - knots[:-1]) / (knots[1:] - knots[:-1])
    return np.minimum(np.maximum(ramps, 0), 1) - 0.5


def offer_rows(situation: Situation, offers: list[Offer]) -> Floats:
    """Features of each offer, every one of which rises as the offer gets better for them."""
    state, them, worth = situation.state, situation.seat, situation.gauge.worth
    worths = np.array([worth(offer) for offer in offers]).round(9)
    theirs, mine = state.trails[them].last, state.trails[1 - them].last
    marks = (
        (worth(theirs) if theirs else None, GAP_KNOTS),
        (worth(mine) if mine else None, STEP_KNOTS),
        (situation.floor, FLOOR_KNOTS),
        *((mark, COURSE_KNOTS) for mark in _course(situation)[1:]),
    )
    blocks = [_ramps(worths, WORTH_KNOTS)]
    blocks += [_ramps(worths - (mark or 0), knots) * (mark is not None) for mark, knots in marks]
    gap = worth(theirs) - worth(mine) if theirs and mine else 0.0
    blocks.append(_ramps((worths - worth(mine)) / max(gap, 1e-3), CLOSED_KNOTS) * (gap > 1e-3))
    for seen, side in zip(_earlier_prices(situation), (1e-6, -1e-6, 1e-6), strict=True):
        blocks.append(_beating(seen, worths + side))
    past = situation.alike
    if len(situation.terms.issues) > 1 and past.records:
        # Profiles weigh all issues alike, so offers are put on that scale to compare.
        plain = gauge_for(situation.terms, them, state)
        worths = np.array([plain.worth(offer) for offer in offers])
    for seen, side in (
        (past.accepted, 1e-6),
        (past.refused, -1e-6),
        (np.sort(past.last_offers), 1e-6),
    ):
        blocks.append(_beating(seen, worths + side))
    return np.hstack(blocks).astype(np.float32)


def _beating(seen: Floats, worths: Floats) -> Floats:
    """How many of the sorted figures each worth beats, centred, and shrunk where they are few."""
    return np.asarray(2 * (np.searchsorted(seen, worths) - len(seen) / 2) / (len(seen) + 1.5))[
        :, None
    ]


def issue_row(situation: Situation, index: int) -> tuple[Floats, float]:
    """One issue's course so far, and the place from which a forecast for it starts."""
    gauge, name = situation.gauge, situation.terms.names[index]
    theirs, mine = (
        situation.state.trails[situation.seat],
        situation.state.trails[1 - situation.seat],
    )
    before = theirs.recent[-2] if len(theirs.recent) > 1 else {}
    offers = (theirs.last, before, theirs.first, mine.last, mine.first)
    places = [gauge.place(index, offer[name]) if name in offer else None for offer in offers]
    start = 0.5 if places[0] is None else places[0]
    row = [
        *(place is not None for place in places),
        *(0.0 if place is None else 4 * (place - start) for place in places[1:]),
        _centred(start),
        gauge.weights[index] * len(gauge.weights) - 1,
        *(situation.terms.issues[index].kind == kind for kind in ("share", "choice")),
        name in theirs.last and theirs.last[name] == mine.last.get(name),
    ]
    return np.array(row, np.float32).clip(-4, 4), start


def option_rows(situation: Situation, index: int) -> Floats:
    """Per option: whether it was in their last offer, or in mine, and how they lean to it."""
    name = situation.terms.names[index]
    theirs, mine = (
        situation.state.trails[s].last.get(name) for s in (situation.seat, 1 - situation.seat)
    )
    leanings = situation.leanings[index].items()
    return np.array([(o == theirs, o == mine, log(max(p, 0.01))) for o, p in leanings], np.float32)
