"""The decisions in a negotiation: what could be known beforehand, and what then happened."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.advisor import Advisor, Position
from engine.forecast import Situation
from engine.game import Act, Offer
from engine.state import Move


@dataclass(frozen=True)
class Decision:
    situation: Situation
    offer: Offer
    message: str | None
    response: Act
    # Whether a stated offer was followed at once by a stated answer.
    direct: bool
    # The position just after the offer.
    position: Position
    counter: Offer | None


def _their_next_move(advisor: Advisor, positions: list[Position]) -> tuple[int, Move] | None:
    """Their next move, unless I move first."""
    for distance, position in enumerate(positions):
        move = position.state.last
        if move and move.act:
            return (distance, move) if move.by == advisor.view.other else None
    return None


def decisions(advisor: Advisor, positions: list[Position]) -> Iterator[Decision]:
    for index, position in enumerate(positions):
        move, offered = position.state.last, advisor.offered_from(position)
        if not (move and move.act == "offer" and offered):
            continue
        if answer := _their_next_move(advisor, positions[index + 1 :]):
            distance, reply = answer
            direct = distance == 0 and move.stated and reply.stated
            counter = positions[index + 1 + distance].state.table if reply.act == "offer" else None
            table, act = position.state.table, reply.act or "reject"
            yield Decision(offered[0], table, offered[1], act, direct, position, counter)


def coming_offers(advisor: Advisor, positions: list[Position]) -> Iterator[tuple[Position, Offer]]:
    """Each position from which they went on to make an offer, with the next one."""
    coming: Offer | None = None
    for position in reversed(positions):
        if coming and not position.state.closed:
            yield position, coming
        move = position.state.last
        if move and move.act == "offer" and move.by == advisor.view.other:
            coming = position.state.table
