"""Follows a talk that is handed over whole each time, redoing only what has changed."""

from collections.abc import Sequence

from engine.advisor import Advisor, Position
from engine.game import Turn


class Course:
    def __init__(self, advisor: Advisor) -> None:
        self.advisor = advisor
        self._turns: list[Turn] = []
        self._positions = [advisor.start()]

    def after(self, turns: Sequence[Turn]) -> Position:
        pairs = enumerate(zip(self._turns, turns, strict=False))
        same = next(
            (n for n, (a, b) in pairs if a is not b and a != b), min(len(self._turns), len(turns))
        )
        del self._turns[same:], self._positions[same + 1 :]
        for turn in turns[same:]:
            self._positions.append(self.advisor.step(self._positions[-1], turn))
            self._turns.append(turn)
        return self._positions[-1]
