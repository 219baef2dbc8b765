"""`parley eval tactics`: F1 against the labels of CaSiNo's annotators."""

from collections.abc import Iterable

import numpy as np

from engine.game import Negotiation
from engine.ports import Floats, Models
from engine.view import terms_of
from models.evaluation.scores import Report, Score, Tally
from models.text.tactics import TACTICS


def evaluate_tactics(games: Iterable[Negotiation], models: Models) -> list[Report]:
    tally = Tally()
    for number, game in enumerate(games):
        for turn in (turn for turn in game.turns if turn.tactics and turn.text):
            found = models.reader.tactics(terms_of(game), turn.text or "")
            tally.add(
                number,
                *(name in names for names in (found, turn.tactics or ()) for name in TACTICS),
            )

    def over(chosen: slice) -> dict[str, Score | None]:
        return {"F1": tally.score(lambda cases: float(f1(cases)[chosen].mean()))}

    rows = {name: over(slice(at, at + 1)) for at, name in enumerate(TACTICS)}
    return [Report("Tactics", rows | {"mean": over(slice(None))})]


def f1(cases: Floats) -> Floats:
    """Per tactic, of rows that hold the labels found and then the true ones."""
    found, true = np.hsplit(cases, 2)
    return np.asarray(2 * (found * true).sum(0) / (found + true).sum(0).clip(min=1))
