"""Follows a talk from one seat. The app, the commands and the evaluations all come this way."""

from dataclasses import dataclass, replace
from math import exp

import numpy as np

from engine.alternatives import with_best_alternative
from engine.beliefs import leanings
from engine.beliefs.known import CERTAIN, Known
from engine.beliefs.priorities import Priorities, favouring, orderings, posterior
from engine.forecast import RESPONSES, Range, Situation, as_range, responses
from engine.game import Offer, Pref, Turn
from engine.gauge import expected_importance, gauge_for
from engine.history import Profile, family_of
from engine.menu import menu, thinned, working_valuer
from engine.outlook import Outlook, Shift
from engine.planning.packages import equivalents
from engine.planning.planner import Planner, Suggestion
from engine.ports import Evidence, Floats, Models
from engine.state import Move, State, advance, stated_move
from engine.value import Valuer
from engine.view import View

HUNCH = 0.8
NOTICEABLE = 0.03
LISTED_ORDERS = range(2, 5)
# With no public figure at all, their limit is taken to lie within this log ratio of mine.
BLIND_SPREAD = 0.6


@dataclass(frozen=True)
class Position:
    """What is known after some turns. Immutable, so a draft can branch from it for free."""

    state: State
    evidence: Evidence
    priorities: Priorities
    leanings: leanings.Scores
    messages: int = 0
    dialogue: tuple[tuple[int, str], ...] = ()
    heard: str = ""
    # Whether my latest turn, and any of mine, asked something and made no move.
    just_asked: bool = False
    has_asked: bool = False
    shift: Shift | None = None
    # While my offer awaits an answer: the position that it was made from, and its text.
    pending: "tuple[Position, str | None] | None" = None


class Advisor:
    def __init__(
        self,
        view: View,
        models: Models,
        profile: Profile | None = None,
        supposing: str | None = None,
    ) -> None:
        """`supposing` names an issue that is taken to be their first, whatever they say."""
        self.view, self.models = with_best_alternative(view), models
        self._profile = profile or Profile()
        self._alike = self._profile.within(family_of(view.terms, view.other))
        self._known = Known.of(view) if view.terms.rules.public_values else None
        self._certain = self._known.log_ranks() if self._known else None
        self._prior = _prior(view)
        if supposing:
            self._prior[view.terms.names.index(supposing), 0] += CERTAIN
            self._certain = self._known = None

    def start(self) -> Position:
        """The position after the turns that the view holds."""
        evidence = Evidence(np.zeros_like(self._prior))
        position = Position(State(), evidence, self._priorities(evidence), {})
        for turn in self.view.turns:
            position = self.step(position, turn)
        return position

    def reconsidered(self, position: Position) -> Position:
        """Another advisor's position, under this one's prior."""
        return replace(position, priorities=self._priorities(position.evidence), shift=None)

    def read(self, state: State, turn: Turn) -> Move:
        if turn.stated:
            return stated_move(turn)
        return self.models.reader.read(self.view.terms, state, turn)

    def step(self, before: Position, turn: Turn, move: Move | None = None) -> Position:
        """Take in one turn. `move` is its reading, if that is already known."""
        terms, them = self.view.terms, self.view.other
        move = move or self.read(before.state, turn)
        state = advance(terms.rules, before.state, move)
        pending = before.pending if state.awaits(them) else None
        if state.awaits(them) and state.offers > before.state.offers:
            pending = replace(before, pending=None), turn.words
        heard = turn.words if turn.words and turn.by == them else before.heard
        messages = before.messages + bool(turn.words)
        after = replace(before, state=state, messages=messages, heard=heard, pending=pending)
        if turn.words:
            after = replace(after, dialogue=(*before.dialogue[-2:], (turn.by, turn.words)))
        if turn.by != them:
            asked = move.act is None and (turn.talk or "?" in (turn.words or ""))
            after = replace(after, just_asked=asked, has_asked=asked or before.has_asked)
        if len(terms.issues) == 1 and not terms.issues[0].options:
            return after
        evidence = self.models.listener.listen(
            terms, them, before.evidence, before.state, turn, move
        )
        priorities = self._priorities(evidence)
        scores, shift = before.leanings, before.shift
        if turn.by == them:
            scores = leanings.update(terms, scores, before.state, move, evidence.liking)
        changes = priorities.top - before.priorities.top
        if np.abs(changes).max() >= NOTICEABLE:
            shift = Shift(before.state.turns, self._by_name(changes))
        return replace(
            after, evidence=evidence, priorities=priorities, leanings=scores, shift=shift
        )

    def situation(self, position: Position, anchored_by: State | None = None) -> Situation:
        """What the forecaster sees. A later state may lend its opening offer to the gauge."""
        terms, them, known = self.view.terms, self.view.other, self._known
        chances = leanings.chances(terms, position.leanings)
        options = leanings.places(chances)
        importance = known.importance() if known else None
        if importance is None:
            importance = expected_importance(position.priorities.ranks)
        for index, scores in (known.options() if known else {}).items():
            options[index] = scores
            best = [score == 1 for score in scores.values()]
            chances[index] = {o: top / sum(best) for o, top in zip(scores, best, strict=True)}
        gauge = gauge_for(terms, them, anchored_by or position.state, importance, options)
        floor = known.floor(gauge) if known else None
        return Situation(
            terms, them, position.state, gauge, chances, position.messages, position.dialogue,
            position.heard, floor, self._profile, self._alike,
        )  # fmt: skip

    def offered_from(self, position: Position) -> tuple[Situation, str | None] | None:
        """If my offer awaits an answer: the situation that it was made in, and its text."""
        if not position.pending:
            return None
        before, text = position.pending
        return self.situation(before, position.state), text

    def outlook(self, position: Position, *, advice: bool = False) -> Outlook:
        terms, forecaster = self.view.terms, self.models.forecaster
        situation = self.situation(position)
        answers = None
        if offered := self.offered_from(position):
            chances = forecaster.respond(offered[0], [position.state.table], offered[1])[0]
            answers = dict(zip(RESPONSES.values(), chances.tolist(), strict=True))
        return Outlook(
            priorities=self._orders(position.priorities),
            top_priority=self._by_name(position.priorities.top) if len(terms.issues) > 1 else None,
            leanings={terms.names[i]: odds for i, odds in situation.leanings.items()} or None,
            limit=self._limit(situation),
            responses=answers,
            next_offer=self._next_offer(situation),
            shift=position.shift,
            suggestions=self._with_packages(position, situation) if advice else [],
        )

    def suggest(self, position: Position, situation: Situation | None = None) -> list[Suggestion]:
        return Planner(
            self.view, situation or self.situation(position), self.models.forecaster,
            position.priorities.ranks, position.just_asked, position.has_asked,
        ).suggest()  # fmt: skip

    def _with_packages(self, position: Position, situation: Situation) -> list[Suggestion]:
        moves = self.suggest(position, situation)
        for at, move in enumerate(moves):
            if move.act == "offer" and move.offer:
                valuer = working_valuer(self.view, position.state)
                others = equivalents(self.view, situation, valuer, move.offer)
                return [*moves[:at], replace(move, equivalents=others), *moves[at + 1 :]]
        return moves

    def curve(self, position: Position, points: int) -> list[tuple[Offer, float]]:
        """My efficient offers with their chance of acceptance, the most demanding first."""
        situation, state = self.situation(position), position.state
        offers = menu(self.view, state, working_valuer(self.view, state), situation.gauge)
        if not offers or state.status != "open":
            return []
        picked = thinned(offers, points)
        chances = responses(self.models.forecaster, situation, picked)[:, 0].tolist()
        return list(zip(picked, chances, strict=True))

    def _priorities(self, evidence: Evidence) -> Priorities:
        return posterior(self._prior + evidence.ranks if self._certain is None else self._certain)

    def _by_name(self, figures: Floats) -> dict[str, float]:
        return dict(zip(self.view.terms.names, figures.tolist(), strict=True))

    def _orders(self, priorities: Priorities) -> dict[str, float] | None:
        names = self.view.terms.names
        if len(names) not in LISTED_ORDERS or priorities.orders is None:
            return None
        keys = (">".join(names[index] for index in order) for order in orderings(len(names)))
        return dict(zip(keys, priorities.orders.tolist(), strict=True))

    def _limit(self, situation: Situation) -> Range | None:
        issue = self.view.terms.issues[0]
        if len(self.view.terms.issues) > 1 or issue.kind == "choice":
            return None
        if self._known and (point := self._known.valuer.walk_away_point()) is not None:
            return Range(point, point, point)
        if situation.gauge.axes[0].slope:
            return as_range(situation.gauge, 0, self.models.forecaster.limit(situation))
        pref = self.view.mine.prefs.get(issue.name, Pref())
        mine = pref.limit or pref.target
        ends = (round(mine * exp(BLIND_SPREAD * side), 2) for side in (-1, 0, 1)) if mine else None
        return Range(*sorted(ends)) if ends else None

    def _next_offer(
        self, situation: Situation
    ) -> dict[str, Range | dict[str, float] | None] | None:
        if situation.state.closed:
            return None
        forecasts = self.models.forecaster.next_offer(situation)
        found: dict[str, Range | dict[str, float] | None] = {}
        for index, (issue, figures) in enumerate(
            zip(self.view.terms.issues, forecasts, strict=True)
        ):
            if issue.kind == "choice":
                found[issue.name] = dict(zip(issue.options, figures.tolist(), strict=True))
            else:
                found[issue.name] = as_range(situation.gauge, index, figures)
        return found if any(found.values()) else None


def _prior(view: View) -> Floats:
    issues = len(view.terms.issues)
    prior = np.zeros((issues, issues), np.float32)
    importance = Valuer(view.terms, view.seat, view.mine).importance()
    if view.mine.hunch:
        prior += favouring(issues, [view.terms.names.index(view.mine.hunch)], HUNCH)
    elif view.terms.rules.shared_top and importance:
        mine = [index for index, figure in enumerate(importance) if figure == max(importance)]
        prior += favouring(issues, mine, view.terms.rules.shared_top)
    return prior
