"""A session's charts as data, for the terminal and the page to draw."""

from dataclasses import dataclass
from math import ceil, floor

from engine.outcomes import round_step
from engine.review.result import Result
from engine.session import Session
from engine.value import Valuer
from engine.wording import share_of

Points = list[tuple[float, float]]


@dataclass(frozen=True)
class Series:
    name: str
    points: Points
    joined: bool = True


@dataclass(frozen=True)
class Chart:
    title: str
    across: str
    up: str
    series: list[Series]


def charts_of(session: Session, result: Result | None, *, private: bool = True) -> list[Chart]:
    """Without `private`, none from which my values could be worked out."""
    found = [
        _beliefs(session, private),
        _offers(session, private),
        result and private and _space(session, result),
    ]
    return [
        Chart(chart.title, chart.across, chart.up, kept)
        for chart in found
        if chart and (kept := [series for series in chart.series if series.points])
    ]


def ticks(figures: list[float]) -> list[float]:
    """A few round figures that enclose these."""
    low, high = min(figures), max(figures)
    step = round_step((high - low or abs(high) or 1) * 8)
    step = max(step, 1) if all(figure == int(figure) for figure in figures) else step
    first = floor(low / step)
    return [round(n * step, 9) for n in range(first, max(ceil(high / step), first + 1) + 1)]


def _beliefs(session: Session, private: bool) -> Chart:
    terms, advisor = session.view.terms, session.advisor
    turns = range(0, len(session.positions), len(session.positions) // 200 + 1)
    then = {
        n: (n and session.entries[n - 1].outlook) or advisor.outlook(session.positions[n])
        for n in turns
    }
    if len(terms.issues) > 1:
        series = [
            Series(
                name,
                [
                    (n, 100 * o.top_priority[name])
                    for n, o in then.items()
                    if name in (o.top_priority or {}) and o.top_priority
                ],
            )
            for name in terms.names
        ]
        # A pairing prior starts from my own top issue.
        hidden = terms.rules.shared_top and not private
        return Chart("Their top priority", "turn", "chance, %", [] if hidden else series)
    # Until there is a public figure, the estimate of their limit is centred on mine.
    limits = {
        n: o.limit
        for n, o in then.items()
        if o.limit and (private or session.positions[n].state.opening or terms.issues[0].reference)
    }
    series = [
        Series(end, [(n, getattr(found, end)) for n, found in limits.items()])
        for end in ("high", "median", "low")
    ]
    return Chart("Their limit, as estimated", "turn", terms.names[0], series)


def _offers(session: Session, private: bool) -> Chart:
    view = session.view
    issue, valuer = view.terms.issues[0], Valuer(view.terms, view.seat, view.mine)
    plain = len(view.terms.issues) == 1 and not issue.options
    valued = private and any(valuer.value(p.state.table) is not None for p in session.positions)
    gauge = session.advisor.situation(session.positions[0], session.state).gauge
    series = {view.seat: Series("you", []), view.other: Series("them", [])}
    for turn, position in enumerate(session.positions):
        move, table = position.state.last, position.state.table
        if move and move.act == "offer" and table:
            if plain:
                figure: float | None = share_of(issue, table[issue.name], view.seat)
            else:
                figure = valuer.value(table) if valued else 100 * (1 - gauge.worth(table))
            series[move.by].points.extend([] if figure is None else [(turn, figure)])
    up = (
        issue.name + " for you" * bool(issue.total)
        if plain
        else "value to you"
        if valued
        else "% of the terms for you"
    )
    return Chart("Offers", "turn", up, [*series.values()])


def _space(session: Session, result: Result) -> Chart:
    me, space = session.view.seat, result.space

    def placed(offers: list[dict[str, float | str]]) -> Points:
        whole = (
            offer for offer in offers if all(side.value(offer) is not None for side in space.sides)
        )
        return [(float(pair[me]), float(pair[1 - me])) for pair in map(space.value, whole)]

    tables = [
        p.state.table for p in session.positions if p.state.last and p.state.last.act == "offer"
    ]
    series = [
        Series("frontier" + " (estimate)" * result.estimated, placed(space.frontier)),
        Series("offers", placed(tables), joined=False),
        Series("deal", placed([result.deal] if result.deal else []), joined=False),
    ]
    return Chart("Outcomes", "value to you", "value to them", series)
