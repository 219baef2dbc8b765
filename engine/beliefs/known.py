"""The counterpart's preferences where the rules make them public."""

from dataclasses import dataclass

import numpy as np

from engine.gauge import Gauge
from engine.ports import Floats
from engine.value import Valuer
from engine.view import View

CERTAIN = 30.0


@dataclass(frozen=True)
class Known:
    valuer: Valuer

    @classmethod
    def of(cls, view: View) -> "Known":
        return cls(Valuer(view.terms, view.other, view.theirs))

    def importance(self) -> Floats | None:
        figures = self.valuer.importance()
        return None if figures is None else np.array(figures).clip(min=0)

    def log_ranks(self) -> Floats | None:
        figures = self.importance()
        if figures is None:
            return None
        return np.where(figures[:, None] == np.sort(figures)[::-1], 0.0, -CERTAIN)

    def options(self) -> dict[int, dict[str, float]]:
        """Each option's score, from 0 for their worst to 1 for their best."""
        found = {}
        for index, issue in enumerate(self.valuer.terms.issues):
            scores = {option: self.valuer.part(index, option) for option in issue.options}
            given = {option: score for option, score in scores.items() if score is not None}
            if given and (span := max(given.values()) - min(given.values())):
                found[index] = {o: (s - min(given.values())) / span for o, s in given.items()}
        return found

    def floor(self, gauge: Gauge) -> float | None:
        """Where their walk-away lies on the gauge."""
        point = self.valuer.walk_away_point()
        if point is not None:
            return gauge.place(0, point) if gauge.axes[0].slope else None
        worst, best = self.valuer.extremes() or (0.0, 0.0)
        return (self.valuer.side.walk_away - worst) / (best - worst) if best > worst else None
