"""Offers as plain words."""

from engine.game import Act, Issue, Offer, Pref, Side, Turn, Value
from engine.state import Move
from engine.view import Terms, View

CURRENCIES = ("$", "€", "£", "¥", "₹")


def figure(value: float) -> str:
    """A number in full, with thousands separators and no trailing zeros."""
    return f"{value + 0.0:,.6f}".rstrip("0").rstrip(".")


def in_unit(value: float, unit: str | None) -> str:
    if unit in CURRENCIES:
        return f"{'-' if value < 0 else ''}{unit}{figure(abs(value))}"
    return f"{figure(value)}{'' if unit in (None, '', '%') else ' '}{unit or ''}"


def amount(issue: Issue, value: Value) -> str:
    return value if isinstance(value, str) else in_unit(value, issue.unit)


def percent(chance: float) -> str:
    """No forecast is certain, and none is shown as if it were."""
    return "<1%" if chance < 0.005 else ">99%" if 0.995 < chance < 1 else f"{chance:.0%}"


def value_unit(view: View) -> str | None:
    """What my values are counted in: my own unit, that of the only issue, or points."""
    issue = view.terms.issues[0]
    pref = view.mine.prefs.get(issue.name, Pref())
    alone = len(view.terms.issues) == 1 and not issue.options
    own_units = alone and pref.weight is None and pref.per_unit in (None, 1)
    return view.mine.unit or (issue.unit if own_units else "points")


def difference(view: View, value: float) -> str:
    """An estimated change in my value, as roughly as it is known."""
    return in_unit(float(f"{value:.2g}"), value_unit(view))


def share_of(issue: Issue, value: Value, seat: int) -> float:
    """Offers give side 0's share; this turns it into the share of `seat`, and back again.

    Any other figure is the same from both seats.
    """
    return round(issue.total - float(value), 9) if issue.total and seat else float(value)


def amount_for(issue: Issue, value: Value, seat: int) -> str:
    return value if isinstance(value, str) else amount(issue, share_of(issue, value, seat))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}"


def _term(terms: Terms, issue: Issue, value: Value) -> str:
    if len(terms.issues) == 1:
        return amount(issue, value)
    if issue.kind == "share":
        return f"{amount(issue, value)} {issue.name}"
    if issue.unit and issue.unit.lower() in issue.name.lower().split():
        return (
            f"{figure(float(value))} {issue.name.removesuffix('s') if value == 1 else issue.name}"
        )
    return f"{issue.name} {amount(issue, value)}"


def _parts(terms: Terms, offer: Offer, seat: int) -> tuple[list[str], list[str]]:
    """The shares that `seat` gets, and the other terms."""
    given = [(issue, offer[issue.name]) for issue in terms.issues if issue.name in offer]
    return (
        [_term(terms, i, share_of(i, value, seat)) for i, value in given if i.kind == "share"],
        [_term(terms, i, value) for i, value in given if i.kind != "share"],
    )


def summary(terms: Terms, offer: Offer, seat: int) -> str:
    """An offer in short, for the person in `seat`."""
    shares, others = _parts(terms, offer, seat)
    return " · ".join(([f"you get {' · '.join(shares)}"] if shares else []) + others)


def compact(terms: Terms, offer: Offer, seat: int) -> str:
    """As `summary`, for a narrow panel: one telling word per issue, thousands as "k"."""
    if len(terms.issues) == 1 or terms.issues[0].kind == "share":
        return summary(terms, offer, seat)
    parts = []
    for issue in terms.issues:
        value = offer.get(issue.name)
        if isinstance(value, str):
            parts.append(value if len(value) > 3 else f"{short_name(terms, issue)} {value}")
        elif value is not None:
            shown = share_of(issue, value, seat) if issue.kind == "share" else value
            parts.append(f"{short_amount(issue, shown)}\u00a0{short_name(terms, issue)}")
    return " · ".join(parts)


def short_amount(issue: Issue, value: float) -> str:
    thousands = abs(value) >= 1000 and value % 100 == 0
    sign = issue.unit if issue.unit in CURRENCIES else ""
    return (
        f"{sign}{figure(value / 1000)}k"
        if thousands
        else f"{sign}{figure(value)}{'%' * (issue.unit == '%')}"
    )


def short_name(terms: Terms, issue: Issue) -> str:
    others = {word for other in terms.issues if other is not issue for word in other.name.split()}
    telling = [word for word in issue.name.split() if word not in others and word != issue.unit]
    return telling[-1] if telling else issue.name


def spoken(terms: Terms, offer: Offer, speaker: int) -> str:
    """An offer as a phrase that can follow "How about"."""
    kept, others = _parts(terms, offer, speaker)
    given, _ = _parts(terms, offer, 1 - speaker)
    split = [f"{listed(kept)} for me, {listed(given)} for you"] if kept else []
    return listed(split + others)


def values(terms: Terms, side: Side) -> list[str]:
    """A side's preferences, the weightiest first."""
    lines, unit = [], side.unit or "points"
    for issue in terms.issues:
        pref = side.prefs.get(issue.name)
        if pref is None:
            continue
        notes = []
        if pref.per_unit is not None and len(terms.issues) > 1:
            notes.append(f"{in_unit(pref.per_unit, unit)} each")
        if pref.weight is not None:
            notes.append(f"up to {in_unit(pref.weight, unit)}")
            if issue.bounds and pref.wants:
                notes.append(f"best at {amount(issue, issue.bounds[pref.wants == 'high'])}")
        if pref.options:
            notes.append(f"best is {max(pref.options, key=pref.options.__getitem__)}")
        for label, given in (("limit", pref.limit), ("target", pref.target)):
            notes += [] if given is None else [f"{label} {amount(issue, given)}"]
        if notes:
            lines.append((pref.weight or pref.per_unit or 0, f"{issue.name}: {', '.join(notes)}"))
    ordered = [line for _, line in sorted(lines, key=lambda pair: -pair[0])]
    if rival := side.alternative:
        ordered.append(f"alternative, {rival.name}: {summary(terms, rival.offer, 0)}")
    if side.walk_away and not side.unit:
        ordered.append(f"no deal is worth {figure(round(side.walk_away, 2))}")
    return ordered


def reading(terms: Terms, move: Move, seat: int) -> str:
    if move.act == "offer" and move.offer:
        return f"offer: {summary(terms, move.offer, seat)}"
    labels = {"accept": "accepts", "reject": "refuses", "quit": "walks away"}
    return labels.get(move.act or "", "no offer")


def wording_of(terms: Terms, by: int, act: Act, offer: Offer | None) -> Turn:
    """A decided move as a turn whose words say just that."""
    if act == "offer" and offer:
        return Turn(by=by, text=f"How about {spoken(terms, offer, by)}?", act=act, offer=offer)
    said = {
        "accept": "I accept.",
        "reject": "No, I can't accept that.",
        "quit": "I'm walking away.",
    }
    return Turn(by=by, text=said[act], act=act)
