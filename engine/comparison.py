"""The offers of a group of rivals, side by side."""

from engine.alternatives import with_best_alternative
from engine.session import Session
from engine.wording import amount_for


def comparison(session: Session) -> list[list[str]]:
    """A row per term, and a column per rival whose offer stands. The best for me is marked."""
    view, group = session.view, session.game.group
    rivals = [*session.store.rivals(group).values()] if group else []
    if not rivals:
        return []
    best = with_best_alternative(view.with_mine(alternative=None), rivals).mine.alternative
    rows = [["", *(rival.name + " (best)" * (rival == best) for rival in rivals)]]
    for issue in view.terms.issues:
        figures = (rival.offer.get(issue.name) for rival in rivals)
        cells = ("" if f is None else amount_for(issue, f, view.seat) for f in figures)
        rows.append([issue.name, *cells])
    return rows
