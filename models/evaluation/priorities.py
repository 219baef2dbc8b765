"""How well the counterpart's priorities are read, by BOND's protocol."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from engine.beliefs.priorities import Priorities, orderings
from engine.game import Negotiation
from models.evaluation.scores import Score, Tally, calibration_error, hit, mean
from models.labels import true_order

EARLY = (5, 4, 3, 2, 1)
MEASURES = {
    "Brier": mean,
    "early order": mean,
    "early top": mean,
    "order after 2": mean,
    "top calibration": calibration_error,
}


class PriorityScores:
    def __init__(self) -> None:
        self._tallies: dict[str, Tally] = defaultdict(Tally)

    def add(
        self, number: int, game: Negotiation, about: int, beliefs: Sequence[Priorities]
    ) -> None:
        """`beliefs` are those about seat `about` before the first turn and after each."""
        order = true_order(game, about)
        if order is None:
            return
        listed = beliefs[0].orders is not None
        truth = orderings(len(order)).tolist().index(list(order)) if listed else 0
        messages = 0

        def add(measure: str, *figures: float) -> None:
            self._tallies[measure].add(number, *figures)

        for turn, before, after in zip(game.turns, beliefs, beliefs[1:], strict=False):
            if about == 1 and turn.by == 0:
                if before.orders is not None:
                    misses = before.orders - (np.arange(len(before.orders)) == truth)
                    add("Brier", float(np.mean(misses**2)))
                for issue, chance in enumerate(before.top.tolist()):
                    add("top calibration", chance, issue == order[0])
            if turn.by == about and turn.text and messages < len(EARLY):
                add("early top", hit(after.top, order[0]), EARLY[messages])
                if after.orders is not None:
                    add("early order", hit(after.orders, truth), EARLY[messages])
                    if messages == 1:
                        add("order after 2", hit(after.orders, truth))
                messages += 1

    def scores(self) -> dict[str, Score | None]:
        return {name: self._tallies[name].score(measure) for name, measure in MEASURES.items()}
