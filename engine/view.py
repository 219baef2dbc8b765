"""What one seat may know. Advisors and bots get nothing else."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from engine.game import Issue, Negotiation, Pref, Rules, Side, Turn, Value


@dataclass(frozen=True)
class Terms:
    """The public facts of a game, the same from both seats."""

    issues: tuple[Issue, ...]
    rules: Rules
    # Per seat and issue: +1 if the seat wants the offer's figure high, -1 if low, 0 for a choice.
    directions: tuple[tuple[int, ...], tuple[int, ...]]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(issue.name for issue in self.issues)

    def place(self, seat: int, index: int, value: Value) -> float | None:
        """Where a figure lies from worst (0) to best (1) for `seat`, if the issue has bounds."""
        bounds = self.issues[index].bounds
        if bounds is None or isinstance(value, str):
            return None
        fraction = (value - bounds[0]) / (bounds[1] - bounds[0])
        return fraction if self.directions[seat][index] > 0 else 1 - fraction


@dataclass(frozen=True)
class View:
    terms: Terms
    seat: int
    mine: Side
    # Their name and role; their values only where the rules make them public.
    theirs: Side
    turns: tuple[Turn, ...] = ()

    @property
    def other(self) -> int:
        return 1 - self.seat

    def with_mine(self, **changes: Any) -> "View":
        return replace(self, mine=self.mine.model_copy(update=changes))

    def name_of(self, seat: int) -> str:
        return "You" if seat == self.seat else self.theirs.agent or self.theirs.role or "They"


def terms_of(game: Negotiation) -> Terms:
    first, second = (tuple(_direction(game, seat, i) for i in game.issues) for seat in (0, 1))
    return Terms(game.issues, game.rules, (first, second))


def view_of(game: Negotiation, seat: int, turns: int = 0) -> View:
    """The view from `seat` after the first `turns` turns, without any evaluation label."""
    other = game.sides[1 - seat]
    theirs = Side(agent=other.agent, role=other.role)
    if game.rules.public_values:
        prefs = {
            name: pref.model_copy(update={"reason": None, "target": None})
            for name, pref in other.prefs.items()
        }
        theirs = theirs.model_copy(update={"prefs": prefs, "walk_away": other.walk_away})
    public = tuple(turn.model_copy(update={"tactics": None}) for turn in game.turns[:turns])
    mine = game.sides[seat].model_copy(update={"svo": None})
    return View(terms_of(game), seat, mine, theirs, public)


def _direction(game: Negotiation, seat: int, issue: Issue) -> int:
    if issue.kind == "choice":
        return 0
    if issue.kind == "share":
        return 1 if seat == 0 else -1
    both = ((game.sides[seat], 1), (game.sides[1 - seat], -1))
    for side, sign in both:
        if wants := side.prefs.get(issue.name, Pref()).wants:
            return sign if wants == "high" else -sign
    for side, sign in both:
        if by_role := {"seller": 1, "buyer": -1}.get((side.role or "").lower()):
            return sign * by_role
    return 1 if seat == 1 else -1
