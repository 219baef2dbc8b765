"""Every live figure after one turn. It is stored beside the turn, for review."""

from dataclasses import dataclass, field

from engine.forecast import Range
from engine.planning.planner import Suggestion


@dataclass(frozen=True)
class Shift:
    """The latest turn that moved the belief, and what it did to each issue's top chance."""

    turn: int
    changes: dict[str, float]


@dataclass(frozen=True)
class Outlook:
    priorities: dict[str, float] | None = None
    top_priority: dict[str, float] | None = None
    leanings: dict[str, dict[str, float]] | None = None
    limit: Range | None = None
    # While my offer awaits an answer, the chance of each.
    responses: dict[str, float] | None = None
    next_offer: dict[str, Range | dict[str, float] | None] | None = None
    shift: Shift | None = None
    suggestions: list[Suggestion] = field(default_factory=list)

    @property
    def accept(self) -> float | None:
        return self.responses["accept"] if self.responses else None
