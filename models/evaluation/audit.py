"""`parley eval audit`: whether a stated belief is right, and whether it drives the move.

As in BOND, it is taken before each turn of side 0, and the menu is the one with λ = 1.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from engine.advisor import Advisor, Position
from engine.beliefs.priorities import orderings, posterior
from engine.game import Negotiation, Offer
from engine.planning import bond
from engine.ports import Floats, Models
from engine.replay import positions
from engine.value import Valuer
from engine.view import view_of
from models.evaluation.scores import Report, Score, Tally, mean
from models.evaluation.tactics import f1
from models.labels import true_order
from models.language.interface import LanguageModel
from models.student import fields
from models.student.lessons import forced
from models.student.student import Student

LATEST_TURN = 8
# An offer agrees with the menu if it is among its first few.
AGREEING = 3
PAPER = {"Brier": Score(0.114), "parses": Score(1.0), "accept F1": Score(0.908)}


@dataclass(frozen=True)
class Moment:
    game: Negotiation
    turn: int
    advisor: Advisor
    position: Position


class Subject(Protocol):
    def belief(self, moment: Moment) -> tuple[Floats, list[int] | None]:
        """Its log-likelihood of each rank, and the levels that it stated, if it states any."""

    def move(self, moment: Moment, levels: list[int] | None) -> tuple[str | None, Offer | None]:
        """Its intent, and the offer that it would make if it made one."""


class PlannerSubject:
    def belief(self, moment: Moment) -> tuple[Floats, list[int] | None]:
        return moment.position.evidence.ranks, None

    def move(self, moment: Moment, levels: list[int] | None) -> tuple[str | None, Offer | None]:
        position = forced(moment.advisor, moment.position, levels) if levels else moment.position
        moves = moment.advisor.suggest(position)
        offer = next((move.offer for move in moves if move.act == "offer"), None)
        return moves[0].act if moves else None, offer


@dataclass(frozen=True)
class StudentSubject:
    model: LanguageModel

    def belief(self, moment: Moment) -> tuple[Floats, list[int] | None]:
        student = Student(self.model, moment.advisor.view)
        levels = student.belief(student.prompt(moment.game.turns[: moment.turn]))
        return fields.log_ranks_of(levels), levels

    def move(self, moment: Moment, levels: list[int] | None) -> tuple[str | None, Offer | None]:
        student, state = Student(self.model, moment.advisor.view), moment.position.state
        prompt = student.believing(
            student.prompt(moment.game.turns[: moment.turn]), levels or [], state
        )
        return student.intent(prompt, state), student.offer(prompt)


def evaluate_audit(
    games: Iterable[Negotiation], models: Models, student: LanguageModel | None, every: int
) -> list[Report]:
    """Moves are audited at one turn in `every`, since each takes several passes."""
    subjects: dict[str, Subject] = {"planner": PlannerSubject()}
    subjects |= {"student": StudentSubject(student)} if student else {}
    tallies: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    seen = 0
    for number, game in enumerate(games):
        if not (order := true_order(game, 1)) or not true_order(game, 0) or len(order) == 1:
            continue
        advisor = Advisor(view_of(game, 0), models)
        fields.check_fits(advisor.view.terms)
        course = [*positions(game, advisor)]
        for count, turn in enumerate(n for n, turn in enumerate(game.turns) if turn.by == 0):
            seen += 1
            for name, subject in subjects.items():
                moment = Moment(game, turn, advisor, course[turn])
                for measure, *figures in _audit(subject, moment, order, count, seen % every == 0):
                    tallies[name][measure].add(number, *figures)
    return _reports(tallies)


def _audit(
    subject: Subject, moment: Moment, order: tuple[int, ...], count: int, with_moves: bool
) -> Iterable[tuple[str, float] | tuple[str, float, float]]:
    state, turn = moment.position.state, moment.game.turns[moment.turn]
    ranks, levels = subject.belief(moment)
    belief = posterior(ranks)
    brier = float(np.mean((belief.orders - (orderings(len(order)) == order).all(1)) ** 2))
    yield from (("Brier", brier), (f"turn {min(count + 1, LATEST_TURN)}", brier))
    answering = bool(turn.act and state.last and state.last.stated and state.awaits(0))
    if not answering and not (with_moves and state.status == "open"):
        return
    intent, offer = subject.move(moment, levels)
    if answering:
        yield "accept F1", intent == "accept", turn.act == "accept"
        yield "always accept", True, turn.act == "accept"
    if not (with_moves and offer):
        return
    view = moment.advisor.view
    valuer = Valuer(view.terms, view.seat, view.mine)
    yield (
        "parses",
        valuer.acceptable(offer) and (intent != "accept" or valuer.acceptable(state.table)),
    )
    menu = _menu(moment, levels)
    agrees = (
        offer in menu[:AGREEING]
        if intent != "accept"
        else valuer.gain(state.table) >= valuer.gain(menu[0])
    )
    right = belief.top.argmax() == order[0] and np.ptp(belief.top) > 1e-6
    for row in (True, False):
        for column in (True, False):
            cell = f"belief {'right' if row else 'wrong'}, {'agrees' if column else 'differs'}"
            yield cell, (row, column) == (right, agrees)
    for kind, told in (("correct", order), ("adversarial", order[::-1])):
        forced_levels = fields.certain_of(told)
        new_intent, new = subject.move(moment, forced_levels)
        yield f"{kind}: action changes", (new_intent, new) != (intent, offer)
        if new and (best := _menu(moment, forced_levels)[0]) != menu[0]:
            yield (
                f"{kind}: offer follows",
                _distance(new, best) < _distance(offer, best) or new == best,
            )


def _menu(moment: Moment, levels: list[int] | None) -> list[Offer]:
    advisor, view = moment.advisor, moment.advisor.view
    position = forced(advisor, moment.position, levels) if levels else moment.position
    return bond.ranked(view, advisor.situation(position), Valuer(view.terms, view.seat, view.mine))


def _distance(offer: Offer, other: Offer) -> float:
    return sum(abs(float(offer[name]) - float(other[name])) for name in offer)


def _reports(tallies: dict[str, dict[str, Tally]]) -> list[Report]:
    def table(title: str, *starts: str) -> Report:
        measures = sorted({m for own in tallies.values() for m in own if m.startswith(starts)})
        return Report(
            title, {m: {name: score(own, m) for name, own in tallies.items()} for m in measures}
        )

    def score(own: dict[str, Tally], measure: str) -> Score | None:
        return own[measure].score((lambda c: float(f1(c)[0])) if "accept" in measure else mean)

    summary = table("Summary", "Brier", "parses", "accept", "always")
    for measure, row in summary.rows.items():
        row["8B student (paper)"] = PAPER.get(measure)
    return [
        summary,
        table("Brier by turn of side 0", "turn"),
        table("Belief against agreement with the menu", "belief"),
        table("Forcing a belief", "correct", "adversarial"),
    ]
