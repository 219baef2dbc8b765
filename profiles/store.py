"""Sessions and their event logs in SQLite."""

import json
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from secrets import token_hex
from typing import Any

from sqlite_utils import Database

from engine.errors import InputError
from engine.game import validate
from engine.history import REMEMBERED, Record
from engine.log import Event, StoredEvent
from engine.storage import ConflictError, Kind, SessionInfo, Summary
from profiles.database import Connections

INFO = "id, kind, title, counterpart, status, turns, created, updated, bot, seed"


@dataclass(frozen=True)
class Counterpart:
    name: str
    talks: int
    deals: int
    last: str


class SqliteStore:
    def __init__(self, folder: Path) -> None:
        self.connections = Connections(folder / "parley.db")

    def create(
        self, kind: Kind, events: list[Event], summary: Summary, bot: tuple[str, int] | None = None
    ) -> str:
        with self.connections.writing() as db:
            return insert_session(db, kind, events, summary, bot=bot)

    def append(self, session: str, after: int, events: list[Event], summary: Summary) -> None:
        with self.connections.writing() as db:
            last = db.execute("SELECT max(position) FROM events WHERE session = ?", [session])
            if last.fetchone()[0] != after - 1:
                raise ConflictError(
                    "This session was changed in another window, and is now reloaded."
                )
            _insert_events(db, session, after, events)
            _update(db, session, _columns(summary) | {"updated": _now()})

    def summarise(self, session: str, summary: Summary) -> None:
        with self.connections.writing() as db:
            _update(db, session, _columns(summary))

    def info(self, session: str) -> SessionInfo:
        found = self._infos("WHERE id = ?", [session])
        if not found:
            raise InputError(f"no session has the id {session!r}; `parley sessions` lists them")
        return found[0]

    def sessions(self, counterpart: str | None = None, limit: int = -1) -> list[SessionInfo]:
        """The most recently changed first."""
        where, values = ("WHERE counterpart = ?", [counterpart]) if counterpart else ("", [])
        return self._infos(f"{where} ORDER BY updated DESC, number DESC LIMIT ?", [*values, limit])

    def oldest_first(self) -> list[SessionInfo]:
        return self._infos("ORDER BY number", [])

    def events(self, session: str) -> list[Event]:
        rows = self._rows("SELECT body FROM events WHERE session = ? ORDER BY position", [session])
        return [validate(StoredEvent, body, f"stored session {session}").root for (body,) in rows]

    def records(self, counterpart: str, before: str | None) -> dict[str, Record | None]:
        rows = self._rows(
            """SELECT id, record FROM sessions
            WHERE counterpart = ?1 AND (record IS NOT NULL OR kind = 'imported')
            AND (?2 IS NULL OR number < (SELECT number FROM sessions WHERE id = ?2))
            ORDER BY number DESC LIMIT ?3""",
            [counterpart, before, REMEMBERED],
        )
        return {key: Record(**json.loads(text)) if text else None for key, text in reversed(rows)}

    def counterparts(self) -> list[Counterpart]:
        rows = self._rows(
            """SELECT counterpart, count(*), sum(status = 'agreed'), max(updated) FROM sessions
            WHERE counterpart IS NOT NULL GROUP BY counterpart ORDER BY 4 DESC, 1""",
            [],
        )
        return [Counterpart(*row) for row in rows]

    def _infos(self, clause: str, values: list[Any]) -> list[SessionInfo]:
        rows = self._rows(f"SELECT {INFO} FROM sessions {clause}", values)
        return [SessionInfo(*row[:-1], seed=row[-1] and int(row[-1])) for row in rows]  # type: ignore[misc]

    def _rows(self, sql: str, values: list[Any]) -> list[Any]:
        with self.connections.reading() as db:
            return db.execute(sql, values).fetchall()


def insert_session(
    db: Database,
    kind: Kind,
    events: list[Event],
    summary: Summary,
    *,
    bot: tuple[str, int] | None = None,
    wanted_id: str | None = None,
    fingerprint: str | None = None,
) -> str:
    session = wanted_id or token_hex(4)
    while db.execute("SELECT 1 FROM sessions WHERE id = ?", [session]).fetchone():
        session = "-".join(filter(None, (wanted_id, token_hex(4))))
    row = _columns(summary) | {"id": session, "kind": kind, "fingerprint": fingerprint}
    row |= {"created": _now(), "updated": _now()}
    if bot:
        # As text, since a seed may not fit SQLite's integers.
        row |= {"bot": bot[0], "seed": str(bot[1])}
    slots = ", ".join(f":{name}" for name in row)
    db.execute(f"INSERT INTO sessions ({', '.join(row)}) VALUES ({slots})", row)
    _insert_events(db, session, 0, events)
    return session


def _insert_events(db: Database, session: str, first: int, events: list[Event]) -> None:
    bodies = (event.model_dump_json(exclude_defaults=True) for event in events)
    rows = [(session, position, body) for position, body in enumerate(bodies, first)]
    db.conn.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)


def _update(db: Database, session: str, columns: dict[str, Any]) -> None:
    changes = ", ".join(f"{name} = :{name}" for name in columns)
    db.execute(f"UPDATE sessions SET {changes} WHERE id = :id", columns | {"id": session})


def _columns(summary: Summary) -> dict[str, Any]:
    record = json.dumps(asdict(summary.record)) if summary.record else None
    return vars(summary) | {"record": record}


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
