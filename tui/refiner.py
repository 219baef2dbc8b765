"""A session's figures again, from the optional models. It runs on their thread alone."""

from dataclasses import dataclass, replace
from time import monotonic

from engine.advisor import Advisor
from engine.course import Course
from engine.game import Offer, Turn
from engine.outlook import Outlook
from tui.extras import Extras
from tui.snapshot import CURVE_POINTS, Snapshot
from tui.wiring import Services

# A forecast that takes longer than this, once fitted, arrives after the user has moved on.
LIVE_SECONDS = 3


@dataclass(frozen=True)
class Refinement:
    outlook: Outlook
    curve: list[tuple[Offer, float]]
    too_slow: bool = False


class Refiner:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._course: Course | None = None

    def refine(self, extras: Extras, snapshot: Snapshot) -> Refinement:
        course = self._following(extras, snapshot)
        position = course.after(snapshot.turns)
        outlook = course.advisor.outlook(position, advice=True)
        started = monotonic()
        found = Refinement(outlook, course.advisor.curve(position, CURVE_POINTS))
        if extras.adapts and monotonic() - started > LIVE_SECONDS:
            extras.drop_tabpfn()
            self._course = None
            return replace(found, too_slow=True)
        return found

    def preview(self, extras: Extras, snapshot: Snapshot, draft: Turn) -> Outlook:
        course = self._following(extras, snapshot)
        return course.advisor.outlook(course.advisor.step(course.after(snapshot.turns), draft))

    def _following(self, extras: Extras, snapshot: Snapshot) -> Course:
        if self._course is None or self._course.advisor.view != snapshot.view:
            name = snapshot.info.counterpart
            earlier = self._services.stored_games(40, name) if name and extras.adapts else []
            models = extras.against(name, [game for game in earlier if game.id != snapshot.info.id])
            self._course = Course(Advisor(snapshot.view, models, snapshot.profile))
        return self._course
