"""A negotiation with whatever is known about the right way to read it."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from engine.game import Negotiation, Offer, Value
from engine.ports import Floats
from engine.state import Move

# Per question of the chooser: the answers that count as right, and the weight of the label.
Labels = dict[Hashable, tuple[frozenset[Value | None], float]]


@dataclass
class Lesson:
    game: Negotiation
    labels: list[Labels]
    # The true move of each turn; where unknown, the model's own reading stands in.
    moves: list[Move] | None = None
    # The deal that the messages should add up to.
    deal: Offer | None = None
    # Per seat, the issues from first to last.
    orders: dict[int, tuple[int, ...]] = field(default_factory=dict)
    belief_weight: float = 1.0
    # The teacher's rank scores after each turn, to be learned in place of `orders`.
    taught: Floats | None = None


def right(*answers: Value | None, weight: float = 1.0) -> tuple[frozenset[Value | None], float]:
    return frozenset(answers), weight
