"""The live figures in words, shared by the app and the plain interface."""

from dataclasses import replace

from engine.forecast import Range
from engine.game import Issue
from engine.planning.planner import Suggestion
from engine.state import discount, turns_left
from engine.value import Valuer
from engine.view import View
from engine.wording import (
    amount,
    compact,
    counted,
    figure,
    in_unit,
    percent,
    share_of,
    short_amount,
    short_name,
    summary,
    value_unit,
    values,
)
from tui.safe import one_line
from tui.snapshot import Snapshot


def worth(view: View, value: float | None) -> str:
    if value is None:
        return "value unknown"
    issue, unit = view.terms.issues[0], value_unit(view)
    if unit == "points":
        return f"{figure(round(value, 2 if abs(value) < 2 else 1))} points"
    if view.mine.unit:
        gain = round(value - view.mine.walk_away)
        return f"{in_unit(abs(gain), unit)} {'over' if gain >= 0 else 'under'} walk-away"
    if issue.kind == "share":
        return f"worth {amount(issue, round(value, 2))}"
    return f"{amount(issue, round(abs(value), 2))} {'inside' if value >= 0 else 'past'} limit"


def span(issue: Issue, found: Range, seat: int, *, short: bool = False) -> str:
    ends = [found.low, found.high]
    if issue.kind == "share":
        ends = sorted(share_of(issue, end, seat) for end in ends)
    low, high = ((short_amount if short else amount)(issue, end) for end in ends)
    return low if low == high else f"{low.removesuffix(f' {issue.unit}')}\u2013{high}"


def limit(snapshot: Snapshot) -> str | None:
    found, view = snapshot.outlook.limit, snapshot.view
    if found is None:
        return None
    issue = view.terms.issues[0]
    subject = "least they will keep" if issue.kind == "share" else "their limit"
    return f"{subject}: {span(issue, found, view.other)}"


def next_offer(
    view: View, forecast: dict[str, Range | dict[str, float] | None] | None
) -> list[str]:
    lines = []
    for issue in view.terms.issues:
        found = (forecast or {}).get(issue.name)
        if isinstance(found, Range):
            whose = " for you" if issue.kind == "share" else ""
            figures = span(issue, found, view.seat, short=len(view.terms.issues) > 1)
            lines.append(f"{short_name(view.terms, issue)}\u00a0{figures}{whose}")
        elif found:
            option = max(found, key=found.__getitem__)
            lines.append(f"{issue.name} {option} ({percent(found[option])})")
    return lines


def suggestion(view: View, move: Suggestion, *, short: bool = False) -> tuple[str, str]:
    """The move, and what it is worth."""
    if move.offer is None:
        return f"Ask: {move.question}" if move.question else "Walk away", ""
    terms = (compact if short else summary)(view.terms, move.offer, view.seat)
    if move.act == "accept":
        return f"Accept: {terms}", worth(view, move.value)
    return terms, f"{worth(view, move.value)} · {percent(move.accept or 0)} accept"


def draftable(moves: list[Suggestion]) -> list[Suggestion]:
    """The suggested moves, then the packages that are worth the same."""
    return [*moves, *(replace(move, offer=other) for move in moves for other in move.equivalents)]


def moved_by(snapshot: Snapshot, width: int) -> str | None:
    shift = snapshot.outlook.shift
    if shift is None or shift.turn >= len(snapshot.entries):
        return None
    turn = snapshot.entries[shift.turn].turn
    whose = "your" if turn.by == snapshot.view.seat else "their"
    said = (
        f"\u201c{one_line(turn.text, width)}\u201d"
        if turn.text
        else f"{whose} {turn.act or 'offer'}"
    )
    return f"moved by turn {shift.turn + 1}: {said}"


def basis(snapshot: Snapshot) -> str:
    talks = len(snapshot.profile.records)
    return counted(talks, "earlier talk") if talks else "first talk with them"


def clock(snapshot: Snapshot) -> str:
    left = turns_left(snapshot.view.terms.rules, snapshot.state)
    if snapshot.state.status != "open":
        return {"agreed": "deal", "ended": "no deal"}[snapshot.state.status]
    return f"turn {snapshot.state.turns + 1}" + (
        "" if left is None else f" of {snapshot.state.turns + left}"
    )


def briefing(snapshot: Snapshot) -> list[str]:
    view = snapshot.view
    rules = view.terms.rules
    lines = [view.mine.brief] if view.mine.brief else []
    mine = values(view.terms, view.mine)
    lines += ["Your private values:", *(f"  {line}" for line in mine)] if mine else []
    if rules.public_values:
        lines += ["Their values:", *(f"  {line}" for line in values(view.terms, view.theirs))]
    if rules.discount != (1, 1):
        losses = [f"{1 - rules.discount[seat]:.0%}" for seat in (view.seat, view.other)]
        lines.append(f"Each round costs you {losses[0]} of a deal's value, and them {losses[1]}.")
    if not rules.messages:
        lines.append("Messages are off: only offers and answers reach them.")
    return lines


def outcome(snapshot: Snapshot) -> list[str]:
    view, state = snapshot.view, snapshot.state
    if state.status == "open":
        return []
    lines = ["No deal."]
    if state.status == "agreed":
        lines = [f"Deal: {summary(view.terms, state.table, view.seat)}."]
        value = Valuer(view.terms, view.seat, view.mine).value(state.table)
        factor = discount(view.terms.rules, view.seat, state.offers)
        if value is not None:
            lines.append(
                f"For you: {worth(view, value * factor)}{' after the delay' * (factor < 1)}."
            )
    if state.provisional:
        lines[0] = f"Reads as: {lines[0]} A later offer reopens it."
    bot = snapshot.info.bot
    if bot and bot.true_style != bot.style:
        lines.append(f"You played the {bot.true_style}.")
    if snapshot.revealed:
        hidden = values(view.terms, snapshot.revealed.sides[view.other])
        lines += (
            [
                f"Their {'estimated' if bot and bot.fitted else 'hidden'} values:",
                *(f"  {line}" for line in hidden),
            ]
            if hidden
            else []
        )
    return lines
