"""Import into the store, and export from it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from engine.game import Negotiation
from engine.log import Transcript, opening_events
from engine.scenario import without_values
from engine.summary import unread_summary
from profiles.rows import insert_session
from profiles.store import SqliteStore


@dataclass
class Imported:
    added: int = 0
    already_there: int = 0
    # Talks that were there and have grown.
    extended: int = 0
    messages: int = 0


def import_games(store: SqliteStore, games: Iterable[Negotiation]) -> Imported:
    """Store all of them or, after any error, none. One that is already stored is skipped."""
    report = Imported()
    with store.connections.writing() as db:
        for game in games:
            line = corpus_line(game)
            fingerprint = sha256(line.encode()).hexdigest()
            seen = db.execute("SELECT 1 FROM sessions WHERE fingerprint = ?", [fingerprint])
            same_id = db.execute("SELECT 1 FROM sessions WHERE id = ?", [game.id])
            if seen.fetchone() or (same_id.fetchone() and _is_export(store, game.id or "", line)):
                report.already_there += 1
                continue
            events, summary = opening_events(game), unread_summary(game, "imported")
            insert_session(
                db, "imported", events, summary, wanted_id=game.id, fingerprint=fingerprint
            )
            report.added += 1
            report.messages += len(game.turns)
    return report


def exported(store: SqliteStore, session: str, *, private: bool) -> Negotiation:
    """A session in the corpus format. Values and notes are left out unless `private`."""
    game = Transcript(store.events(session)).negotiation().model_copy(update={"id": session})
    if private:
        return game
    shared = without_values(game)
    for seat, side in enumerate(game.sides):
        shared = shared.with_side(seat, agent=side.agent)
    turns = (
        turn.model_copy(update={"text": "(note)"}) if turn.note else turn for turn in game.turns
    )
    return shared.model_copy(update={"turns": tuple(turns), "group": None})


def corpus_line(game: Negotiation) -> str:
    data = game.model_dump(mode="json", exclude_defaults=True)
    sides = [{"prefs": {}} | side for side in data.get("sides", ({}, {}))]
    return json_line(data | {"sides": sides, "turns": data.get("turns", [])})


def json_line(data: Any) -> str:
    return json.dumps(_whole_numbers(data), separators=(",", ":"))


def _whole_numbers(data: Any) -> Any:
    if isinstance(data, float):
        return int(data) if data.is_integer() else data
    if isinstance(data, dict):
        return {key: _whole_numbers(value) for key, value in data.items()}
    return [*map(_whole_numbers, data)] if isinstance(data, list | tuple) else data


def _is_export(store: SqliteStore, session: str, line: str) -> bool:
    return any(corpus_line(exported(store, session, private=p)) == line for p in (True, False))
