"""How a counterpart behaved in earlier talks, from public moves alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.gauge import gauge_for
from engine.ports import Floats
from engine.state import Move, State, Status, advance
from engine.view import Terms

# Older talks say little about today's, and a bound keeps every turn's cost flat.
REMEMBERED = 200


@dataclass(frozen=True)
class Record:
    """One side's conduct in one talk. Figures are on the gauge's scale."""

    family: str
    status: Status
    offered: tuple[float, ...]
    accepted: tuple[float, ...]
    refused: tuple[float, ...]
    # How much of the gap between the two sides' offers each counteroffer gave up.
    concessions: tuple[float, ...]
    walked_away: bool
    # With no list price, the offset and slope that turn these figures back into prices.
    axis: tuple[float, float] | None = None
    # For the briefing alone. Per offer that they called final, whether they then gave more.
    finals_moved: tuple[bool, ...] = ()
    # The issue that seemed to matter most to them.
    top: str | None = None
    # Each chance of acceptance that was shown, and what they did; and each range of their offers.
    forecasts: tuple[tuple[float, bool], ...] = ()
    ranges_held: tuple[bool, ...] = ()


def family_of(terms: Terms, seat: int) -> str:
    """Talks of one family can be compared on the gauge."""
    if len(terms.issues) > 1 or terms.issues[0].kind == "choice":
        return "package"
    if terms.issues[0].kind == "share":
        return "share"
    return "selling" if terms.directions[seat][0] > 0 else "buying"


def record_of(terms: Terms, seat: int, moves: Iterable[Move]) -> Record:
    steps = []
    state = State()
    for move in moves:
        before, state = state, advance(terms.rules, state, move)
        if move.by == seat and move.act and (move.stated or not before.closed):
            steps.append((before, move.act, state))
    gauge = gauge_for(terms, seat, state)
    worth, first = gauge.worth, gauge.axes[0]
    offered, accepted, refused, concessions = (list[float]() for _ in range(4))
    for before, act, after in steps:
        if before.awaits(seat):
            (accepted if act == "accept" else refused).append(worth(before.table))
        if act == "offer":
            own, other = (before.trails[s].last for s in (seat, 1 - seat))
            if own and other and (gap := worth(own) - worth(other)) > 0.01:
                concessions.append(min(max((worth(own) - worth(after.table)) / gap, -0.5), 1.0))
            offered.append(worth(after.table))
    walked_away = any(act == "quit" for _, act, _ in steps)
    taken, declined, conceded = (tuple(found[-50:]) for found in (accepted, refused, concessions))
    unlisted = len(terms.issues) == 1 and first.anchor == "opening"
    axis = (first.offset, first.slope) if unlisted else None
    family, asked = family_of(terms, seat), tuple(offered[:50])
    return Record(family, state.status, asked, taken, declined, conceded, walked_away, axis)


@dataclass(frozen=True)
class Profile:
    records: Sequence[Record] = ()

    def within(self, family: str) -> "Profile":
        return Profile([record for record in self.records if record.family == family])

    @cached_property
    def accepted(self) -> Floats:
        return np.sort([worth for record in self.records for worth in record.accepted])

    @cached_property
    def refused(self) -> Floats:
        return np.sort([worth for record in self.records for worth in record.refused])

    @cached_property
    def openings(self) -> Floats:
        return np.array([record.offered[0] for record in self.records if record.offered])

    @cached_property
    def last_offers(self) -> Floats:
        return np.array([record.offered[-1] for record in self.records if record.offered])

    @cached_property
    def concessions(self) -> Floats:
        return np.array([share for record in self.records for share in record.concessions])

    @cached_property
    def prices(self) -> tuple[Floats, ...]:
        """What they accepted, refused and countered with, in the goods' own units."""
        found: tuple[list[float], ...] = ([], [], [])
        for record in self.records:
            if record.axis:
                offset, slope = record.axis
                kinds = (record.accepted, record.refused, record.offered[-2:])
                for prices, worths in zip(found, kinds, strict=True):
                    prices += [(worth - offset) / slope for worth in worths]
        return tuple(map(np.array, found))

    @cached_property
    def walk_aways(self) -> Floats:
        return np.array([record.walked_away for record in self.records], float)
