"""The offers that one seat could sensibly make now. Bots and the planner choose from these."""

from engine.game import Offer, Pref, Side, Value
from engine.gauge import Gauge
from engine.outcomes import frontier, levels
from engine.state import State
from engine.value import Valuer
from engine.view import View

# How far past its own limit, or the going figure, a side may reach with an opening offer.
REACH = 0.3


def working_valuer(view: View, state: State) -> Valuer:
    """My values, with neutral stand-ins where I gave none.

    The stand-ins only put offers in order. They are never shown or treated as my limit.
    """
    prefs = {}
    for index, issue in enumerate(view.terms.issues):
        pref = view.mine.prefs.get(issue.name, Pref())
        guess: dict[str, object] = {}
        if issue.kind == "share" and pref.per_unit is None:
            guess = {"per_unit": 1.0}
        elif issue.kind == "choice" and pref.options is None:
            guess = {"options": {}}
        elif issue.kind == "number" and pref.limit is None:
            if issue.bounds and (pref.weight is not None or len(view.terms.issues) > 1):
                guess = {"weight": 1.0 if pref.weight is None else pref.weight}
            else:
                guess = {"limit": _worst_so_far(view, state, index)}
        prefs[issue.name] = pref.model_copy(update=guess)
    return Valuer(view.terms, view.seat, Side(prefs=prefs, walk_away=view.mine.walk_away))


def menu(view: View, state: State, valuer: Valuer, gauge: Gauge) -> list[Offer]:
    """Efficient offers that keep to my limits, best for me first."""

    def theirs(index: int, value: Value) -> float:
        if isinstance(value, str):
            return gauge.weights[index] * gauge.place(index, value)
        # A figure keeps its direction even while nothing anchors the gauge.
        slope = gauge.axes[index].slope or view.terms.directions[view.other][index]
        return gauge.weights[index] * slope * value

    levels_ = [choices(view, state, valuer, index) for index in range(len(view.terms.issues))]
    offers = frontier(view.terms.names, levels_, lambda i, v: valuer.part(i, v) or 0.0, theirs)
    return [offer for offer in offers if not valuer.too_low(offer)]


def thinned(offers: list[Offer], most: int) -> list[Offer]:
    """At most `most`, evenly spread, with both ends."""
    if len(offers) <= most:
        return [*offers]
    return [offers[round(at * (len(offers) - 1) / (most - 1))] for at in range(most)]


def choices(view: View, state: State, valuer: Valuer, index: int) -> list[Value]:
    """The values of one issue that keep to my limit."""
    kept = [v for v in _choices(view, state, index) if not valuer.breaks_limit(index, v)]
    limit = view.mine.prefs.get(view.terms.names[index], Pref()).limit
    # A package would otherwise often put the limit itself in a draft.
    return [v for v in kept if v != limit] or kept if len(view.terms.issues) > 1 else kept


def _figures(view: View, state: State, index: int) -> list[float]:
    issue = view.terms.issues[index]
    pref = view.mine.prefs.get(issue.name, Pref())
    offered = [
        offer.get(issue.name) for trail in state.trails for offer in (trail.first, trail.last)
    ]
    known = (pref.limit, pref.target, issue.reference, *offered)
    return [float(figure) for figure in known if figure is not None]


def _worst_so_far(view: View, state: State, index: int) -> float:
    issue, direction = view.terms.issues[index], view.terms.directions[view.seat][index]
    figures = _figures(view, state, index) or list(issue.bounds or [0.0])
    worst = min(figures, key=lambda figure: figure * direction)
    if issue.name in state.trails[view.other].last or (direction < 0 and worst == issue.reference):
        return worst
    return worst - direction * abs(worst) * REACH


def _opening(view: View, state: State, index: int, worst: float) -> float:
    """The most that it makes sense to ask for at first."""
    issue, direction = view.terms.issues[index], view.terms.directions[view.seat][index]
    target = view.mine.prefs.get(issue.name, Pref()).target
    base = min(worst, issue.reference or worst) if direction < 0 else worst
    if direction > 0 and issue.reference and issue.reference > worst + abs(worst) * REACH / 6:
        # A seller who has listed a price cannot open above it.
        return max(issue.reference, target or issue.reference)
    if target is not None and (target - worst) * direction > 0:
        reach = target + direction * min(abs(target - worst) / 2, abs(target) * REACH)
    else:
        reach = base + direction * abs(base or max(_figures(view, state, index))) * REACH
    # However good their first offer, it is seldom their last.
    offered = float(state.trails[view.other].last.get(issue.name, worst))
    return max(reach, offered + direction * abs(offered) * REACH / 6, key=lambda f: f * direction)


def _choices(view: View, state: State, index: int) -> list[Value]:
    issue, direction = view.terms.issues[index], view.terms.directions[view.seat][index]
    if issue.kind == "choice":
        return [*issue.options]
    figures = _figures(view, state, index)
    priced_alone = issue.kind == "number" and len(view.terms.issues) == 1 and figures
    if issue.bounds and not priced_alone:
        return levels(issue, *issue.bounds)
    if not figures:
        return []
    pref = view.mine.prefs.get(issue.name, Pref())
    worst = pref.limit if pref.limit is not None else _worst_so_far(view, state, index)
    best = state.trails[view.seat].last.get(issue.name)
    # Never ask for more than last time, unless that offer was already past my limit.
    if best is None or (float(best) - worst) * direction < 0:
        best = _opening(view, state, index, worst)
    low, high = sorted((worst, float(best)))
    low = low if issue.min is None else max(low, issue.min)
    high = high if issue.max is None else min(high, issue.max)
    ends = [end for end in (low, high) if end == state.trails[view.seat].last.get(issue.name)]
    return [*levels(issue, low, high), *ends]
