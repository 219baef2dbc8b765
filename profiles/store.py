"""Sessions and their event logs in SQLite."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.bots.styles import Opponent, Style
from engine.errors import InputError
from engine.game import Alternative
from engine.history import REMEMBERED, Record
from engine.log import Event
from engine.storage import ConflictError, Kind, SessionInfo, Summary
from profiles import rows
from profiles.database import Connections

INFO = "id, kind, title, counterpart, status, turns, created, updated, bot"


class SqliteStore:
    def __init__(self, folder: Path) -> None:
        self.connections = Connections(folder / "parley.db")

    def create(
        self, kind: Kind, events: list[Event], summary: Summary, bot: Opponent | None = None
    ) -> str:
        with self.connections.writing() as db:
            return rows.insert_session(db, kind, events, summary, bot=bot)

    def append(self, session: str, after: int, events: list[Event], summary: Summary) -> None:
        with self.connections.writing() as db:
            if rows.count_events(db, session) != after:
                raise ConflictError(
                    "This session was changed in another window, and is now reloaded."
                )
            rows.insert_events(db, session, after, events)
            rows.update_session(db, session, summary, updated=rows.now())

    def summarise(self, session: str, summary: Summary) -> None:
        with self.connections.writing() as db:
            rows.update_session(db, session, summary)

    def info(self, session: str) -> SessionInfo:
        found = self.infos("WHERE id = ?", [session])
        if not found:
            raise InputError(f"no session has the id {session!r}; `parley sessions` lists them")
        return found[0]

    def events(self, session: str) -> list[Event]:
        with self.connections.reading() as db:
            return rows.read_events(db, session)

    def records(self, counterpart: str, before: str | None) -> dict[str, Record | None]:
        found = self.rows(
            """SELECT id, record FROM sessions
            WHERE counterpart = ?1 AND (record IS NOT NULL OR kind = 'imported')
            AND (?2 IS NULL OR number < (SELECT number FROM sessions WHERE id = ?2))
            ORDER BY number DESC LIMIT ?3""",
            [counterpart, before, REMEMBERED],
        )
        return {key: Record(**json.loads(text)) if text else None for key, text in reversed(found)}

    def own_records(self, before: str) -> list[Record]:
        found = self.rows(
            """SELECT own_record FROM sessions WHERE own_record IS NOT NULL
            AND number < (SELECT number FROM sessions WHERE id = ?) ORDER BY number DESC LIMIT ?""",
            [before, REMEMBERED],
        )
        return [Record(**json.loads(text)) for (text,) in reversed(found)]

    def rivals(self, group: str, besides: str | None = None) -> dict[str, Alternative]:
        found = self.rows(
            """SELECT id, substr(coalesce(counterpart, title), 1, 200), standing FROM sessions
            WHERE rival_group = ? AND id IS NOT ? AND status != 'ended' AND standing IS NOT NULL""",
            [group, besides],
        )
        return {key: Alternative(name=name, offer=json.loads(offer)) for key, name, offer in found}

    def draft(self, session: str) -> dict[str, Any]:
        found = self.rows("SELECT draft FROM sessions WHERE id = ? AND draft NOT NULL", [session])
        return dict(json.loads(found[0][0])) if found else {}

    def save_draft(self, session: str, draft: dict[str, Any]) -> None:
        with self.connections.writing() as db:
            db.execute("UPDATE sessions SET draft = ? WHERE id = ?", [json.dumps(draft), session])

    def observation(self, key: str) -> bytes | None:
        found = self.rows("SELECT states FROM observations WHERE key = ?", [key])
        return bytes(found[0][0]) if found else None

    def save_observation(self, key: str, states: bytes) -> None:
        with self.connections.writing() as db:
            db.execute("INSERT OR REPLACE INTO observations VALUES (?, ?)", [key, states])

    def infos(self, clause: str, values: list[Any]) -> list[SessionInfo]:
        found = self.rows(f"SELECT {INFO} FROM sessions {clause}", values)
        return [replace(SessionInfo(*row), bot=_opponent(row[-1])) for row in found]

    def rows(self, sql: str, values: list[Any]) -> list[Any]:
        with self.connections.reading() as db:
            return db.execute(sql, values).fetchall()


def _opponent(text: str | None) -> Opponent | None:
    if text is None:
        return None
    data = json.loads(text)
    return Opponent(**data | {"fitted": data["fitted"] and Style(**data["fitted"])})
