"""Forecasts beside what then happened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.forecast import Range
from engine.outlook import Outlook
from engine.state import Move


@dataclass(frozen=True)
class Checks:
    # Per offer of mine that they answered: its turn, the chance given, and whether they accepted.
    answers: list[tuple[int, float, bool]]
    # Per figure that they went on to offer: its turn, and whether it lay in the range given.
    ranges: list[tuple[int, bool]]


def checks_of(them: int, moves: Sequence[Move], outlooks: Sequence[Outlook | None]) -> Checks:
    """`outlooks` are those after each move."""
    found = Checks([], [])
    for turn, move, before in _their_moves(them, moves, outlooks):
        if before.accept is not None:
            found.answers.append((turn, before.accept, move.act == "accept"))
        for name, value in (move.offer or {}).items():
            expected = (before.next_offer or {}).get(name)
            if isinstance(expected, Range) and not isinstance(value, str):
                found.ranges.append((turn, expected.low <= value <= expected.high))
    return found


def _their_moves(
    them: int, moves: Sequence[Move], outlooks: Sequence[Outlook | None]
) -> Iterator[tuple[int, Move, Outlook]]:
    for turn, (move, before) in enumerate(zip(moves[1:], outlooks, strict=False), 1):
        if move.by == them and move.act and before:
            yield turn, move, before
