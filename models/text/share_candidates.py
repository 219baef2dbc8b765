"""The splits that a message could be offering on a `share` issue."""

from bisect import bisect
from collections.abc import Iterator
from math import ceil, floor

from engine.numbers import Number
from engine.wording import share_of
from models.text.candidates import Candidate, Scene, distance, nearest

REACH = 9


def share_candidates(scene: Scene, index: int) -> Iterator[Candidate]:
    issue, message = scene.terms.issues[index], scene.message
    total = issue.total or 0.0
    named = message.named[index]
    alone = sum(other.kind == "share" for other in scene.terms.issues) == 1
    unnamed = min(sum(not places for places in message.named), 3)
    current = scene.state.table.get(issue.name)
    held = None if current is None else share_of(issue, current, scene.by)
    numbered = [at for at, _ in message.numbers]

    def candidates(
        source: str, readings: dict[str, float], at: int, link: int, *more: str
    ) -> Iterator[Candidate]:
        for kind, kept in readings.items():
            if 0 <= kept <= total:
                value = share_of(issue, round(kept, 6), scene.by)
                features = (
                    f"{source}:{kind}",
                    f"{source}:named:{bool(named)}:alone:{alone}",
                    f"{source}:unnamed:{unnamed}",
                    f"{source}:{scene.against_table(index, value)}",
                    f"total:{bisect((1.5, 2.5, 9.5), total)}",
                    scene.standing,
                )
                yield Candidate(index, value, at, link, features + more)

    halves = {"half": total / 2}
    if total < 10 and total % 2 == 1:
        halves = {"small half": floor(total / 2), "large half": ceil(total / 2)}
    wholes = {"take all": total, "give all": 0.0} | halves
    uncounted = wholes | {
        "take none": 0.0,
        "give none": total,
        "take one": 1,
        "give one": total - 1,
    }
    links = [("named", at) for at in named[-6:]] + [("rest", at) for at in message.wildcards[-3:]]
    for source, link in links:
        last = f"last:{link == (named or [link])[-1]}"
        counted = any(0 < link - at <= 4 for at in numbered)
        yield from candidates(source, uncounted, link, link, last, f"counted:{counted}")
        for at, number in message.numbers:
            if abs(link - at) <= REACH and not alone:
                closest = at == nearest(link - 2, numbered)
                where = f"{distance(at, link)}:{closest}"
                yield from candidates(source, _counted(number, total, held), at, link, last, where)
    for at, number in message.numbers if alone else ():
        readings = _counted(number, total, held)
        yield from candidates("sum", readings, at, nearest(at, named), f"mark:{number.mark}")
    # "I take the books" says by omission who gets the hats.
    if alone or (not named and (unnamed < len(message.named) or message.wildcards)):
        yield from candidates("sum" if alone else "implied", wholes, 0, 0)
    own = scene.state.trails[scene.by].last.get(issue.name)
    if alone and held is not None and own is not None and own != current:
        midpoint = (held + share_of(issue, own, scene.by)) / 2
        yield from candidates("sum", {"midpoint": midpoint}, 0, 0)


def _counted(number: Number, total: float, held: float | None) -> dict[str, float]:
    """What the speaker keeps under each reading of a quantity."""
    size = next((value for value in number.values if value <= total), number.values[0])
    if number.mark == "percent":
        size = total * number.values[0] / 100
    elif number.mark == "fraction":
        size = round(total * size, 3)
    readings = {"take": size, "give": total - size}
    if held is not None:
        readings |= {"take more": held + size, "give more": held - size}
    if total > 100 >= size and number.mark == "plain":  # "60/40"
        readings |= {"take percent": total * size / 100, "give percent": total * (1 - size / 100)}
    return readings
