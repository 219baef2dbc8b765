"""Each of my moves against the best one then, and each belief against the truth."""

from dataclasses import dataclass

import numpy as np

from engine.estimate import values_known
from engine.menu import working_valuer
from engine.outlook import Outlook
from engine.planning.planner import Suggestion
from engine.planning.prospects import prospects
from engine.session import Session
from engine.value import Valuer

# A loss below this share of what was at stake is within the planner's own error.
SLIGHT = 0.06
MOST_JUDGED = 60


@dataclass(frozen=True)
class Verdict:
    turn: int
    # The expected gain given up, judged on what could be known then. 0 for a sound move.
    cost: float
    better: Suggestion | None
    # None where their true values are not known.
    belief_right: bool | None

    @property
    def diagnosis(self) -> str:
        move = "a poor move" if self.cost else "a sound move"
        if self.belief_right is None:
            return move
        return f"{move} under a {'right' if self.belief_right else 'wrong'} belief"


def verdict(session: Session, turn: int) -> Verdict | None:
    """None unless the turn is an offer, acceptance or exit of mine that my values can weigh."""
    view, advisor, before = session.view, session.advisor, session.positions[turn]
    move, table = session.entries[turn].move, session.positions[turn + 1].state.table
    if not move or move.by != view.seat or before.state.status != "open":
        return None
    # One price can be weighed against another even where I gave no limit.
    priced = len(view.terms.issues) == 1 and view.terms.issues[0].kind == "number"
    known = values_known(session.game, view.seat)
    valuer = working_valuer(view, before.state)
    if not known and (not priced or move.act == "quit"):
        return None
    if move.act not in ("offer", "accept", "quit") or valuer.value(table) is None:
        return None
    also = [table] if move.act == "offer" else []
    plan = prospects(view, advisor.situation(before), advisor.models.forecaster, also)
    made = valuer.gain(table, before.state.offers) if move.act == "accept" else 0.0
    if also and plan.offers:
        made = float(plan.expected[plan.offers.index(table)])
    outlook = session.outlook(turn)
    advised = outlook.suggestions or advisor.suggest(before)
    better = next((option for option in advised if option.act != "ask"), None)
    best = 0.0
    if better and better.act == "accept":
        best = plan.in_hand or 0.0
    elif better and better.offer in plan.offers:
        best = float(plan.expected[plan.offers.index(better.offer or {})])
    stake = max(float(np.max(plan.gains, initial=0)), abs(made))
    same = better and (better.act, better.offer or table) == (move.act, table)
    cost = best - made if best - made > SLIGHT * stake and not same else 0.0
    return Verdict(turn, cost, better if cost else None, _belief_right(session, outlook))


def verdicts(session: Session) -> list[Verdict]:
    mine = [n for n, entry in enumerate(session.entries) if entry.turn.by == session.view.seat]
    return [found for turn in mine[-MOST_JUDGED:] if (found := verdict(session, turn))]


def _belief_right(session: Session, outlook: Outlook) -> bool | None:
    view = session.view
    hidden = session.info.bot and session.state.status == "open"
    if hidden or not values_known(session.game, view.other):
        return None
    theirs = Valuer(view.terms, view.other, session.game.sides[view.other])
    if (tops := outlook.top_priority) and (figures := theirs.importance()):
        chances = list(tops.values())
        leaders = [n for n, chance in enumerate(chances) if chance >= max(chances) - 1e-6]
        return all(figures[n] == max(figures) for n in leaders)
    point = theirs.walk_away_point()
    if outlook.limit and point is not None:
        return outlook.limit.low <= point <= outlook.limit.high
    return None
