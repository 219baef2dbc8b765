"""A deal on offer elsewhere raises the least that I should take here."""

from collections.abc import Iterable

from engine.game import Alternative, Pref
from engine.value import Valuer
from engine.view import View


def with_best_alternative(view: View, rivals: Iterable[Alternative] = ()) -> View:
    """The view whose limit or walk-away is at least as good as any rival offer."""
    mine, names = view.mine, set(view.terms.names)
    offers = [a for a in (mine.alternative, *rivals) if a and set(a.offer) == names]
    if not offers:
        return view
    issue, direction = view.terms.issues[0], view.terms.directions[view.seat][0]
    pref = mine.prefs.get(issue.name, Pref())
    if len(names) == 1 and issue.kind == "number" and pref.weight is None:
        best = max(offers, key=lambda rival: float(rival.offer[issue.name]) * direction)
        figures = (f for f in (pref.limit, float(best.offer[issue.name])) if f is not None)
        limit = max(figures, key=lambda figure: figure * direction)
        raised: dict[str, object] = {
            "prefs": {issue.name: pref.model_copy(update={"limit": limit})}
        }
    else:
        valuer = Valuer(view.terms, view.seat, mine)
        best = max(offers, key=lambda rival: valuer.gain(rival.offer))
        raised = {"walk_away": mine.walk_away + max(valuer.gain(best.offer), 0.0)}
    return view.with_mine(alternative=best, **raised)
