"""Sums a session up for the store."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.advisor import Position
from engine.checks import checks_of
from engine.game import Negotiation
from engine.gauge import gauge_for
from engine.history import Record, record_of
from engine.log import Entry
from engine.state import State, advance, stated_move
from engine.storage import Kind, Summary
from engine.view import terms_of

FINAL = re.compile(
    r"\b(final|(last|best) (offer|price|chance)|best (i|we) can|take it or leave|"
    r"(lowest|highest|as low as|as high as) (i|we)\b|non-?negotiable|bottom line)",
    re.IGNORECASE,
)
# Below this chance, a belief about their top issue is too weak to put on record.
LIKELY = 0.5


def summary_of(
    game: Negotiation,
    entries: Sequence[Entry],
    kind: Kind,
    position: Position | State,
    changed_from: int = 0,
) -> Summary:
    state = position.state if isinstance(position, Position) else position
    them = 1 - game.me
    summary = Summary(
        title=game.title or ", ".join(issue.name for issue in game.issues),
        counterpart=game.sides[them].agent,
        status="agreed" if game.deal else state.status,
        turns=len(entries),
        texts=tuple(entry.turn.text or "" for entry in entries[changed_from:]),
        rival_group=game.group if kind in ("assist", "imported") else None,
        standing=state.table if state.status == "agreed" else state.trails[them].last or None,
    )
    if kind == "rehearsal" or (state.status == "open" and kind != "imported"):
        return summary
    moves = [entry.move for entry in entries if entry.move]
    record = _record(game, entries, state)
    if isinstance(position, Position) and len(game.issues) > 1:
        top = position.priorities.top
        record = replace(record, top=game.issues[top.argmax()].name if top.max() > LIKELY else None)
    own = record_of(terms_of(game), game.me, moves) if kind == "practice" else None
    return replace(summary, record=record, own_record=own)


def unread_summary(game: Negotiation, kind: Kind) -> Summary:
    """From the stated moves alone. What needs a model is left for `load_profile` to fill in."""
    entries, state = [Entry(turn, turn, stated_move(turn)) for turn in game.turns], State()
    for turn in game.turns:
        state = advance(game.rules, state, stated_move(turn))
    summary = summary_of(game, entries, kind, state)
    whole = len(game.issues) == 1 and all(turn.stated for turn in game.turns)
    return summary if whole else replace(summary, record=None)


def _record(game: Negotiation, entries: Sequence[Entry], state: State) -> Record:
    terms, them = terms_of(game), 1 - game.me
    moves = [entry.move for entry in entries if entry.move]
    checks = checks_of(them, moves, [entry.outlook for entry in entries])
    worth, now, theirs = gauge_for(terms, them, state).worth, State(), []
    for entry, move in zip(entries, moves, strict=True):
        now = advance(game.rules, now, move)
        if move.by == them and (move.act == "offer" or move.act == "accept"):
            final = move.act == "offer" and FINAL.search(entry.turn.words or "")
            theirs.append((worth(now.table), bool(final)))
    finals, least = [], float("inf")
    for figure, called_final in reversed(theirs):
        finals += [least < figure - 1e-9] * called_final
        least = min(least, figure)
    return replace(
        record_of(terms, them, moves),
        finals_moved=tuple(finals[:50]),
        forecasts=tuple((round(chance, 3), did) for _, chance, did in checks.answers[-50:]),
        ranges_held=tuple(held for _, held in checks.ranges[-50:]),
    )
