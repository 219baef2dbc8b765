"""Three distinct moves, best first. None is worse than my limit or my walk-away."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from engine.forecast import Forecaster, Situation, responses
from engine.game import Act, Offer, Turn
from engine.planning import bond, equilibrium
from engine.planning.projection import rounds_to_deadline
from engine.planning.prospects import Prospects, prospects
from engine.planning.questions import best_question
from engine.ports import Floats
from engine.state import bidding_against_self, turns_left
from engine.value import TOLERANCE, Valuer
from engine.view import View
from engine.wording import difference, listed, percent, wording_of

# A serious offer has this chance at my last try, and leaves them this much on the gauge. People
# take offence, so the bar is higher in an open-ended talk than in a game with a deadline.
CREDIBLE = {False: (0.008, 0.1), True: (0.12, 0.22)}
# A question must promise this share of my expected gain to be worth a turn.
WORTH_ASKING = 0.008
# How much likelier to be accepted a safer offer is, where there is one.
SAFER = 0.2
# What a unit of gain not yet conceded is worth, for each offer that I still have before a deadline.
RESERVE = 0.02
INVITATION = "Where do you have room to move?"


@dataclass(frozen=True)
class Suggestion:
    act: Act | Literal["ask"]
    offer: Offer | None
    # What the deal is worth to me; None where I have not given my values.
    value: float | None
    accept: float | None
    reason: str
    question: str | None = None
    # Other packages that are worth the same to me.
    equivalents: list[Offer] = field(default_factory=list)

    def as_turn(self, view: View) -> Turn:
        if self.act == "ask":
            return Turn(by=view.seat, text=self.question, talk=True)
        return wording_of(view.terms, view.seat, self.act, self.offer)


@dataclass(frozen=True)
class Planner:
    view: View
    situation: Situation
    forecaster: Forecaster
    # The chance of each issue holding each rank for them.
    ranks: Floats
    just_asked: bool
    has_asked: bool

    def suggest(self) -> list[Suggestion]:
        view, state = self.view, self.situation.state
        if state.status != "open":
            return []
        plan = prospects(view, self.situation, self.forecaster)
        moves = self._bond(plan) if view.mine.stance == "bond" else self._by_expectation(plan)
        if view.mine.stance == "competitive":
            moves = self._by_theory(plan) + moves
        if moves and state.table and view.terms.rules.messages:
            reason = "Keeps them talking, and concedes nothing."
            moves.append(Suggestion("ask", None, None, None, reason, INVITATION))
        if state.table:
            reason = (
                "Gives up what a deal could gain."
                if moves
                else "No deal within reach beats your walk-away."
            )
            moves.append(Suggestion("quit", None, view.mine.walk_away, None, reason))
        keys = [(move.act, move.offer) for move in moves]
        return [move for at, move in enumerate(moves) if keys.index(keys[at]) == at][:3]

    def _by_expectation(self, plan: Prospects) -> list[Suggestion]:
        allowed = self._allowed(plan)
        expected = np.where(allowed, plan.expected, -np.inf)
        # A concession cannot be taken back, and each later offer will be better informed.
        reserve = RESERVE * min((rounds_to_deadline(self.situation) or 1) - 1, 6)
        picks = _distinct(expected + reserve * plan.gains, plan) if allowed.any() else []
        moves = [self._offer(plan, index, picks[0]) for index in picks]
        best = float(expected.max(initial=0))
        if plan.in_hand is not None:
            if plan.in_hand >= best:
                return [self._accept("Holding out is unlikely to gain more."), *moves]
            more = difference(self.view, best - plan.in_hand)
            moves.insert(2, self._accept(f"Certain, but holding out should gain about {more}."))
        return self._ask(plan, best) + moves

    def _allowed(self, plan: Prospects) -> NDArray[np.bool]:
        state, seat = self.situation.state, self.view.seat
        gains, last = plan.gains, state.trails[seat].last
        allowed = np.ones(len(gains), bool)
        if plan.in_hand is not None:
            allowed &= gains > plan.valuer.gain(state.table) + TOLERANCE
        if plan.valuer.acceptable(last):
            standing = plan.valuer.gain(last)
            allowed &= gains <= standing + TOLERANCE
            if bidding_against_self(state, seat) and rounds_to_deadline(self.situation) != 1:
                return allowed & (gains >= standing - TOLERANCE)
        rate, least = CREDIBLE[rounds_to_deadline(self.situation) is None]
        gauge = self.situation.gauge
        decent = allowed & (np.array([*map(gauge.worth, plan.offers)]) >= least)
        for choice in (decent & (plan.eventual >= rate), allowed & (plan.eventual >= rate), decent):
            if choice.any():
                return choice
        return allowed

    def _offer(self, plan: Prospects, index: int, first: int) -> Suggestion:
        offer, chance = plan.offers[index], float(plan.chances[index])
        state, gap = self.situation.state, float(plan.gains[index] - plan.gains[first])
        if index != first:
            size = difference(self.view, abs(gap))
            reason = f"Bolder: asks {size} more." if gap > 0 else f"Likelier, for {size} less."
        elif rounds_to_deadline(self.situation) == 1:
            reason = f"Your last offer: asking more risks the deal, and this has {percent(chance)}."
        elif offer == state.trails[self.view.seat].last:
            unmoved = bidding_against_self(state, self.view.seat)
            reason = "Hold: " + ("they have not moved." if unmoved else "they should come further.")
            reason += self._outcome(plan, index)
        else:
            reason = self._trade(offer) or (
                "Leaves room to concede." if chance < 0.3 else "Likely enough to close on."
            )
            reason += self._outcome(plan, index)
        return Suggestion("offer", offer, self._value(offer), chance, reason)

    def _outcome(self, plan: Prospects, index: int) -> str:
        if self._value(plan.offers[index]) is None or self.view.mine.stance != "competitive":
            return ""
        gain = difference(self.view, max(float(plan.expected[index]), 0))
        return f" Expect about {gain} over walk-away."

    def _trade(self, offer: Offer) -> str:
        names, gauge = self.view.terms.names, self.situation.gauge
        places = {name: gauge.place(index, offer[name]) for index, name in enumerate(names)}
        given, kept = ([n for n, p in places.items() if side * (p - 0.5) > 0.1] for side in (1, -1))
        return f"Gives them {listed(given[:2])} for {listed(kept[:2])}." if given and kept else ""

    def _accept(self, reason: str) -> Suggestion:
        table = self.situation.state.table
        value = self._value(table)
        if value is None:
            reason += " Check it against your limit, which is not set."
        return Suggestion("accept", table, value, 1.0, reason)

    def _ask(self, plan: Prospects, best: float) -> list[Suggestion]:
        rules, state = self.view.terms.rules, self.situation.state
        silent = state.turns > 0 and not self.situation.messages
        if not rules.messages or silent or self.just_asked or (turns_left(rules, state) or 9) < 8:
            return []
        if state.table_by == self.view.seat and (state.refused or not self._spoke_last):
            reason = "They have not countered, so another offer would bid against yourself."
            return [Suggestion("ask", None, None, None, reason, INVITATION)]
        question = best_question(self.view, self.situation, self.ranks, plan)
        if self.has_asked or not question or question.worth <= WORTH_ASKING * best:
            return []
        about = difference(self.view, question.worth)
        reason = f"Knowing where they stand on {question.issue} should add about {about}."
        return [Suggestion("ask", None, None, None, reason, question.text)]

    @property
    def _spoke_last(self) -> bool:
        last = self.situation.state.last
        return last is not None and last.by == self.view.seat

    def _by_theory(self, plan: Prospects) -> list[Suggestion]:
        state = self.situation.state
        solution = equilibrium.solve(self.view, state)
        # Where theory promises me nothing, any move is as good, and the forecast decides.
        if (
            solution is None
            or solution.gain <= 0.02 * plan.best
            or state.table_by == self.view.seat
        ):
            return []
        if plan.in_hand is not None and plan.in_hand >= solution.gain - TOLERANCE:
            return [self._accept("With values public, a rational counterpart would give no more.")]
        if solution.offer is None:
            return []
        reason = "With values public, this is the least that a rational counterpart accepts."
        return self._offers([solution.offer], reason)

    def _bond(self, plan: Prospects) -> list[Suggestion]:
        state = self.situation.state
        offers = bond.ranked(self.view, self.situation, plan.valuer) if plan.offers else []
        offers = [o for o in offers if plan.valuer.gain(o, state.offers + 1) > TOLERANCE][:3]
        moves = self._offers(offers, "High on the sum of your value and their expected value.")
        if plan.in_hand is not None:
            enough = not offers or plan.valuer.gain(state.table) >= plan.valuer.gain(offers[0])
            reason = "As good for you as the menu's best." if enough else "Below the menu's best."
            moves.insert(0 if enough else 2, self._accept(reason))
        return moves

    def _offers(self, offers: list[Offer], reason: str) -> list[Suggestion]:
        chances = (
            responses(self.forecaster, self.situation, offers)[:, 0].tolist() if offers else []
        )
        return [
            Suggestion("offer", offer, self._value(offer), chance, reason)
            for offer, chance in zip(offers, chances, strict=True)
        ]

    def _value(self, offer: Offer) -> float | None:
        return Valuer(self.view.terms, self.view.seat, self.view.mine).value(offer)


def _distinct(expected: Floats, plan: Prospects) -> list[int]:
    """The best offer, the best that is clearly safer, and a bolder one or else a yet safer."""
    first, open_ = int(expected.argmax()), np.isfinite(expected)
    apart = np.ptp(plan.gains[open_]) / 10
    bolder, lower = (open_ & (side * (plan.gains - plan.gains[first]) > apart) for side in (1, -1))
    added = plan.chances - plan.chances[first]
    reach = min(SAFER, added[open_].max() / 2)
    safer, safest = (lower & (added >= reach * times) for times in (1, 2))
    picked = [first]
    for group in (safer, bolder, safest, lower):
        group[picked] = False
        if group.any():
            picked.append(int(np.where(group, expected, -np.inf).argmax()))
    return picked[:3]
