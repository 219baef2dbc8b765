"""What the student is taught at each turn of a real dialogue."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from engine.advisor import Advisor, Position
from engine.drafts import draft
from engine.game import Negotiation, Turn
from engine.ports import Evidence, Models
from engine.replay import positions
from engine.state import stated_move
from engine.view import view_of
from models.language.transcript import Lines, as_prompt, extended
from models.student import fields

MOST_TURNS = 14
# The share of turns that also teach a move, a move under another belief, and a move's words.
MOVES, COUNTERFACTUALS, MESSAGES = 0.25, 0.4, 0.25


@dataclass(frozen=True)
class Piece:
    text: str
    # How much it counts in the loss; 0 for what the student is only shown.
    weight: float = 0.0
    # For a level of belief, the unrounded figure.
    height: float | None = None


def forced(advisor: Advisor, position: Position, levels: list[int]) -> Position:
    return advisor.reconsidered(replace(position, evidence=Evidence(fields.log_ranks_of(levels))))


def branches(game: Negotiation, models: Models, rng: Random) -> Iterator[list[Piece]]:
    """Whole texts. They share the dialogue, which is run once."""
    advisors = [
        Advisor(view_of(game, seat).with_mine(stance="balanced"), models) for seat in (0, 1)
    ]
    courses = [[*positions(game, advisor)] for advisor in advisors]
    lines: Lines = ()
    for number, turn in enumerate(game.turns[:MOST_TURNS]):
        advisor, position = advisors[turn.by], courses[turn.by][number]
        terms, state = advisor.view.terms, position.state
        start = Piece(as_prompt(terms, lines) + fields.belief_tag(turn.by))
        heights = fields.heights_of(position.evidence.ranks).tolist()
        levels = [round(height) for height in heights]
        belief = [
            piece
            for slot, level, height in zip(fields.belief_slots(terms), levels, heights, strict=True)
            for piece in (Piece(slot), Piece(str(level), 1, height))
        ]
        # The planner knows nothing of a deal that was agreed in words and is now only submitted.
        answer = (
            turn
            if turn.act and state.last and state.last.stated and state.awaits(turn.by)
            else None
        )
        if answer or (state.status == "open" and rng.random() < MOVES):
            move = answer or _planned(advisor, forced(advisor, position, levels), offers_only=False)
            yield [start, *belief, *_move(advisor, position, move, rng)]
        else:
            yield [start, *belief]
        if state.status == "open" and rng.random() < COUNTERFACTUALS:
            sure = fields.certain_of(tuple(rng.sample(range(len(levels)), len(levels))))
            other = [round(5 + (level - 5) * rng.choice([1, 1, 0.6])) for level in sure]
            if move_ := _planned(advisor, forced(advisor, position, other), offers_only=True):
                yield [
                    start,
                    Piece(fields.stated(terms, other)),
                    *_move(advisor, position, move_, None),
                ]
        lines = extended(lines, terms, turn, stated_move(turn))


def _planned(advisor: Advisor, position: Position, *, offers_only: bool) -> Turn | None:
    moves = [move for move in advisor.suggest(position) if move.act == "offer" or not offers_only]
    return moves[0].as_turn(advisor.view) if moves else None


def _move(
    advisor: Advisor, position: Position, move: Turn | None, rng: Random | None
) -> Iterator[Piece]:
    """With no `rng`, the intent is taken as given and only the offer is taught."""
    view = advisor.view
    if move is None:
        return
    yield Piece(fields.given(view, position.state) + fields.INTENT)
    yield Piece(next(word for word, act in fields.INTENTS.items() if act == move.act), bool(rng))
    if move.offer:
        yield Piece(fields.OFFER)
        for slot, count in zip(
            fields.slots(view.terms), fields.kept(view, move.offer), strict=True
        ):
            yield from (Piece(slot), Piece(str(count), 0.7))
    if rng and move.text and rng.random() < MESSAGES:
        worded = (
            draft(view.terms, position.state, move, "warm", "chat", None) if move.offer else move
        )
        yield from (Piece(fields.MESSAGE), Piece(f" {worded.text}\n", 0.15))
