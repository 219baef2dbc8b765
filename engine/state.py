"""The rules: the state of play is a fold over moves, at constant cost per move."""

from dataclasses import dataclass, field, replace
from typing import Literal

from engine.game import Act, Offer, Rules, Turn

Status = Literal["open", "agreed", "ended"]
SURE = 0.7
RECENT = 4


@dataclass(frozen=True)
class Move:
    """What a turn does, whether stated or read from its text. No act means talk."""

    by: int
    act: Act | None = None
    offer: Offer | None = None
    stated: bool = True
    confidence: float = 1.0

    @property
    def unsure(self) -> bool:
        return self.confidence < SURE


@dataclass(frozen=True)
class Trail:
    """One side's offers: how many, the first, and the last few."""

    count: int = 0
    first: Offer = field(default_factory=dict)
    recent: tuple[Offer, ...] = ()

    @property
    def last(self) -> Offer:
        return self.recent[-1] if self.recent else {}

    def add(self, offer: Offer) -> "Trail":
        return Trail(self.count + 1, offer | self.first, (*self.recent[1 - RECENT :], offer))


@dataclass(frozen=True)
class State:
    turns: int = 0
    status: Status = "open"
    # A close that was only read from text; a later offer reopens it.
    provisional: bool = False
    table: Offer = field(default_factory=dict)
    table_by: int | None = None
    refused: bool = False
    trails: tuple[Trail, Trail] = (Trail(), Trail())
    last: Move | None = None
    # The first figure other than zero that was offered on each issue.
    opening: Offer = field(default_factory=dict)

    @property
    def offers(self) -> int:
        return self.trails[0].count + self.trails[1].count

    @property
    def closed(self) -> bool:
        """Closed for certain: no reading of later text changes it."""
        return self.status != "open" and not self.provisional

    def awaits(self, seat: int) -> bool:
        """Whether the other side's offer is on the table and `seat` has not answered it."""
        return self.status == "open" and self.table_by == 1 - seat and not self.refused


def stated_move(turn: Turn) -> Move:
    act = turn.act or ("offer" if turn.offer else None)
    return Move(turn.by, act, turn.offer if act == "offer" else None)


def advance(rules: Rules, state: State, move: Move) -> State:
    after = replace(state, turns=state.turns + 1, last=move)
    if state.closed and not move.stated:
        return after
    if move.act == "offer" and move.offer:
        # A term that the offer leaves out stays as it stood.
        offer = state.table | move.offer
        first, second = (t.add(offer) if s == move.by else t for s, t in enumerate(state.trails))
        opening = {name: value for name, value in offer.items() if value} | state.opening
        trails = (first, second)
        after = State(after.turns, "open", False, offer, move.by, False, trails, move, opening)
    elif move.act == "accept" and state.table_by == 1 - move.by:
        after = replace(after, status="agreed", provisional=not move.stated, refused=False)
    elif move.act == "reject" and state.table_by == 1 - move.by and not state.closed:
        after = replace(after, status="open", provisional=False, refused=True)
    elif move.act == "quit" and (move.stated or state.status == "open"):
        after = replace(after, status="ended", provisional=not move.stated)
    if after.status == "open" and turns_left(rules, after) == 0:
        return replace(after, status="ended")
    return after


def turns_left(rules: Rules, state: State) -> int | None:
    return None if rules.max_turns is None else max(rules.max_turns - state.turns, 0)


def bidding_against_self(state: State, seat: int) -> bool:
    """Whether `seat` has made an offer since the other side last changed theirs."""
    own, other = state.trails[seat], state.trails[1 - seat]
    repeated = len(other.recent) > 1 and other.recent[-1] == other.recent[-2]
    return own.count > 0 and (state.table_by == seat or repeated)


def discount(rules: Rules, seat: int, offers: int) -> float:
    """The share of a deal's value left to `seat` if the `offers`-th offer is accepted."""
    return float(rules.discount[seat] ** max(offers - 1, 0))
