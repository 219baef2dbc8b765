"""The lines that `parley analyze` prints."""

from typing import Any

from engine.advisor import Advisor, Position
from engine.forecast import Range
from engine.view import View
from engine.wording import summary
from tui.safe import one_line


def line_of(
    game_id: str | None, advisor: Advisor, position: Position, advice: bool
) -> dict[str, Any]:
    state, outlook = position.state, advisor.outlook(position, advice=advice)
    moves = [vars(move) | {"accept": _rounded(move.accept)} for move in outlook.suggestions]
    shift = outlook.shift
    return {
        "id": game_id,
        "turn": state.turns - 1,
        "backend": advisor.models.name,
        "status": state.status,
        "table": None if state.table_by is None else {"by": state.table_by, "offer": state.table},
        "unsure": bool(state.last and state.last.unsure),
        "priorities": _rounded(outlook.priorities),
        "top_priority": _rounded(outlook.top_priority),
        "leanings": _rounded(outlook.leanings),
        "moved_by": shift and {"turn": shift.turn, "changes": _rounded(shift.changes)},
        "limit": _rounded(outlook.limit),
        "accept": _rounded(outlook.accept),
        "responses": _rounded(outlook.responses),
        "next_offer": _rounded(outlook.next_offer),
        "advice": moves[0] if moves else None,
        "other_moves": moves[1:] if advice else None,
    }


def as_text(line: dict[str, Any], view: View) -> str:
    parts = [f"{line['id'] or ''} turn {line['turn']}: {line['status']}"]
    if line["table"]:
        parts.append(f"table: {summary(view.terms, line['table']['offer'], view.seat)}")
    if tops := line["top_priority"]:
        top = max(tops, key=tops.__getitem__)
        parts.append(f"their top priority: {top} {tops[top]:.0%}")
    if limit := line["limit"]:
        parts.append(f"their limit: {limit['low']:g} to {limit['high']:g}")
    if line["accept"] is not None:
        parts.append(f"they accept: {line['accept']:.0%}")
    if best := line["advice"]:
        parts.append(f"advice: {best['act']} {summary(view.terms, best['offer'] or {}, view.seat)}")
    return one_line(" | ".join(parts), 10_000)


def _rounded(figure: Any) -> Any:
    if isinstance(figure, Range):
        return vars(figure)
    if isinstance(figure, dict):
        return {key: _rounded(value) for key, value in figure.items()}
    return round(figure, 8) if isinstance(figure, float) else figure
