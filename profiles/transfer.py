"""Import into the store, and export from it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from engine.game import Negotiation
from engine.log import Transcript, opening_events
from engine.scenario import without_values
from engine.session import summary_of
from profiles.store import SqliteStore, insert_session


@dataclass
class Imported:
    added: int = 0
    already_there: int = 0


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
            events, summary = opening_events(game), summary_of(game)
            insert_session(
                db, "imported", events, summary, wanted_id=game.id, fingerprint=fingerprint
            )
            report.added += 1
    return report


def exported(store: SqliteStore, session: str, *, private: bool) -> Negotiation:
    """A session in the corpus format. Both sides' values are left out unless `private`."""
    game = Transcript(store.events(session)).negotiation().model_copy(update={"id": session})
    if private:
        return game
    blank = without_values(game).sides
    sides = [
        b.model_copy(update={"agent": s.agent}) for b, s in zip(blank, game.sides, strict=True)
    ]
    return game.model_copy(update={"sides": tuple(sides)})


def corpus_line(game: Negotiation) -> str:
    data = game.model_dump(exclude_defaults=True)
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
