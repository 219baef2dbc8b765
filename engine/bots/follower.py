"""A player who always takes the top advice."""

from collections.abc import Sequence

from engine.advisor import Advisor
from engine.course import Course
from engine.game import Turn
from engine.state import State
from engine.wording import wording_of


class Follower:
    def __init__(self, advisor: Advisor) -> None:
        self._advisor, self._course = advisor, Course(advisor)

    def reply(self, turns: Sequence[Turn], state: State) -> Turn:
        view = self._advisor.view
        for move in self._advisor.suggest(self._course.after(turns)):
            return move.as_turn(view)
        return wording_of(view.terms, view.seat, "quit", None)
