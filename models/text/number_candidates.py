"""The figures that a message could be offering on a `number` issue."""

from bisect import bisect
from collections.abc import Iterator
from math import inf

from engine.game import Issue
from engine.numbers import Number
from engine.wording import CURRENCIES
from models.text.candidates import Candidate, Scene, distance, nearest

RATIOS = (0.02, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 0.999, 1.001, 1.15, 1.4, 2, 4, 20)
FAR_ABOVE = 6
CHANGES = (0.003, 0.3)
PLACES = (-0.5, -0.1, -1e-9, 1 + 1e-9, 1.1, 1.5, 3)
DAYS = {"day": 1, "week": 7, "month": 30, "year": 360}


def number_candidates(scene: Scene, index: int) -> Iterator[Candidate]:
    issue, message = scene.terms.issues[index], scene.message
    own, other = (_last(scene, seat, issue) for seat in (scene.by, 1 - scene.by))
    direction = scene.terms.directions[scene.by][index]
    # Until a seller names a figure, the list price is their position.
    opening = issue.reference if direction > 0 else None
    current = scene.state.table.get(issue.name)
    middle = sum(issue.bounds) / 2 if issue.bounds else None
    typical = float(current) if current else issue.reference or middle
    named = message.named[index]
    everything_named = [at for places in message.named for at in places]
    setting = f"alone:{len(scene.terms.issues) == 1}:named:{bool(named)}"

    def candidate(kind: str, value: float, at: int, link: int, *more: str) -> Candidate:
        value = round(value, 6)
        features = (
            kind,
            _place(issue, value),
            _ratio("reference", value, issue.reference),
            _ratio("current", value, float(current or 0)),
            _order(value, own, other, direction),
            scene.standing,
            setting,
        )
        return Candidate(index, value, at, link, features + more)

    for at, number in message.numbers:
        # A mileage or a phone number, unless it is plainly money.
        if number.mark != "money" and min(number.values) > FAR_ABOVE * abs(issue.reference or inf):
            continue
        link = nearest(at, named)
        closest = link != 0 and link == nearest(at, everything_named)
        where = (f"{distance(at, link)}:{closest}", _unit(scene, issue, number))
        for spelling, value in _spellings(issue, number, typical):
            yield candidate("figure", value, at, link, *where, f"{spelling}:{number.mark}")
        for kind, value in _changes(issue, number, opening if own is None else own, other):
            size = bisect(CHANGES, abs(number.values[0] / (typical or value or 1)))
            yield candidate(kind, value, at, link, *where, f"change:{number.mark}:{size}")
    link = named[-1] if named else 0
    if own is not None and other is not None and own != other:
        yield candidate("midpoint", (own + other) / 2, 0, link)
    if own is not None:
        yield candidate("as before", own, 0, link)
    if issue.reference is not None:
        yield candidate("list price", issue.reference, 0, link)
    if named and issue.min == 0:
        yield candidate("nothing", 0, link, link)


def _last(scene: Scene, seat: int, issue: Issue) -> float | None:
    value = scene.state.trails[seat].last.get(issue.name)
    return None if value is None else float(value)


def _in_units(issue: Issue, number: Number) -> list[float]:
    """A span of time in the issue's own unit: "two years" of a warranty counted in months."""
    words = f"{issue.unit or ''} {issue.name}".lower()
    unit = next((unit for unit in DAYS if unit in words), None)
    said = number.next_word.removesuffix("s")
    if unit is None or said not in DAYS or said == unit:
        return []
    value = number.values[0]
    working_week = [value * 5] if (said, unit) == ("week", "day") else []
    return [*working_week, round(value * DAYS[said] / DAYS[unit])]


def _spellings(issue: Issue, number: Number, typical: float | None) -> Iterator[tuple[str, float]]:
    for rank, value in enumerate(number.values):
        yield f"spelling:{min(rank, 1)}", value
        # People drop the thousands: "12.5 cash".
        for factor in (1e2, 1e3, 1e6):
            inside = issue.bounds and 0 < issue.bounds[0] <= value * factor <= issue.bounds[1]
            near = typical and 0.4 < value * factor / typical < 2
            if (inside or near) and number.mark != "multiple":
                yield f"times:{factor:g}", value * factor
    for rank, value in enumerate(_in_units(issue, number)):
        yield f"converted:{rank}", value
    if issue.min is not None and issue.min < 0:
        yield "spelling:1", -number.values[0]


def _changes(
    issue: Issue, number: Number, own: float | None, other: float | None
) -> Iterator[tuple[str, float]]:
    """Readings such as "150 off", counted from either side's last figure."""
    fallback = other if other is not None else issue.reference
    bases = {
        "own": own if own is not None else fallback,
        "other": fallback if fallback is not None else own,
    }
    for whose, base in bases.items():
        if base is None:
            continue
        size = next(iter(_in_units(issue, number)), number.values[0])
        if number.mark == "percent" and issue.unit != "%":
            size *= base / 100
        room = issue.bounds[1] - issue.bounds[0] if issue.bounds else abs(base) * 0.6
        if 0 < size <= room:
            yield f"above {whose}", base + size
            yield f"below {whose}", base - size


def _place(issue: Issue, value: float) -> str:
    if not issue.bounds:
        return "place:unbounded"
    low, high = issue.bounds
    return f"place:{bisect(PLACES, (value - low) / (high - low))}"


def _ratio(name: str, value: float, base: float | None) -> str:
    return f"{name}:{bisect(RATIOS, value / base) if base else 'none'}"


def _order(value: float, own: float | None, other: float | None, direction: int) -> str:
    """Whether the figure is better for the speaker than each side's last offer."""
    signs = (
        "?" if last is None else "=" if value == last else "+-"[(value - last) * direction < 0]
        for last in (own, other)
    )
    return "order:" + "".join(signs)


def _unit(scene: Scene, issue: Issue, number: Number) -> str:
    word = "%" if number.mark == "percent" else number.next_word.removesuffix("s")

    def counts_in(candidate: Issue) -> bool:
        words = f"{candidate.unit or ''} {candidate.name}".lower().split()
        return bool(word) and word in {w.removesuffix("s") for w in words}

    if counts_in(issue):
        return "unit:this"
    if any(map(counts_in, scene.terms.issues)):
        return "unit:another"
    counted = issue.unit is not None and issue.unit not in CURRENCIES
    return f"unit:counted:{counted}:money:{number.mark in ('money', 'multiple')}"
