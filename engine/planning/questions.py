"""The question whose answer would tell me most."""

from dataclasses import dataclass

import numpy as np

from engine.forecast import Situation
from engine.gauge import LAST_WEIGHT
from engine.menu import choices
from engine.planning.prospects import Prospects
from engine.ports import Floats
from engine.view import View

# How much of a perfect answer a real one is: people dodge, and some mislead.
CANDOUR = 0.5


@dataclass(frozen=True)
class Question:
    text: str
    issue: str
    # What the answer is expected to add to the deal, for me.
    worth: float


def best_question(
    view: View, situation: Situation, ranks: Floats, plan: Prospects
) -> Question | None:
    """Values add up over issues, so the worth of knowing about each can be found on its own."""
    gauge, terms = situation.gauge, view.terms
    worths = np.array([gauge.worth(offer) for offer in plan.offers])
    if len(terms.issues) < 2 or len(worths) < 2 or not np.ptp(worths):
        return None
    rate = np.ptp(plan.gains) / np.ptp(worths)
    by_rank = np.linspace(1, LAST_WEIGHT, len(ranks))
    found = []
    for index, issue in enumerate(terms.issues):
        values = choices(view, situation.state, plan.valuer, index)
        if not values:
            return None
        mine = np.array([plan.valuer.part(index, value) or 0.0 for value in values])
        theirs = rate * gauge.weights[index] * np.array([gauge.place(index, v) for v in values])
        cases = (by_rank / (ranks[index] @ by_rank))[:, None] * theirs
        text = f"How much does {issue.name} matter to you, compared with the rest?"
        found.append(Question(text, issue.name, _gain(mine + cases, ranks[index])))
        if leaning := situation.leanings.get(index):
            cases = rate * gauge.weights[index] * (0.25 + 0.75 * np.eye(len(values)))
            text = f"What would suit you best for {issue.name}?"
            found.append(
                Question(text, issue.name, _gain(mine + cases, np.array([*leaning.values()])))
            )
    return max(found, key=lambda question: question.worth)


def _gain(joint: Floats, chances: Floats) -> float:
    """Choosing after the case is known, against choosing before."""
    return CANDOUR * float(chances @ joint.max(1) - (chances @ joint).max())
