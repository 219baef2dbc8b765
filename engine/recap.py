"""Where a talk stands, for someone who comes back to it."""

from collections.abc import Sequence
from datetime import date

from engine.game import Pref, Turn
from engine.state import State
from engine.view import View
from engine.wording import amount, amount_for, counted


def recap(view: View, state: State, turns: Sequence[Turn], today: date) -> list[str]:
    if not turns or state.status != "open":
        return []
    lines = []
    for issue in view.terms.issues:
        figures = [state.trails[seat].last.get(issue.name) for seat in (view.seat, view.other)]
        mine, theirs = (
            "nothing yet" if f is None else amount_for(issue, f, view.seat) for f in figures
        )
        target = view.mine.prefs.get(issue.name, Pref()).target
        stands = (
            "not raised"
            if figures == [None, None]
            else f"both at {mine}"
            if mine == theirs
            else f"you {mine}, they {theirs}"
        )
        lines.append(
            f"{issue.name}: {stands}"
            + ("" if target is None else f" (target {amount(issue, target)})")
        )
    last = turns[-1]
    waiting = "Your reply is due." if last.by == view.other else "You are waiting for them."
    lines.append(f"{view.name_of(last.by)} moved last{_ago(last.at, today)}. {waiting}")
    if deadline := view.mine.deadline:
        days = (deadline - today).days
        when = (
            "today"
            if not days
            else f"in {counted(days, 'day')}"
            if days > 0
            else f"{counted(-days, 'day')} ago"
        )
        lines.append(f"Deadline: {deadline:%a %d %b}, {when}.")
    return lines


def _ago(at: str | None, today: date) -> str:
    try:
        days = (today - date.fromisoformat((at or "")[:10])).days
    except ValueError:
        return ""
    return f", {counted(days, 'day')} ago" if days > 0 else ", today"
