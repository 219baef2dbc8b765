"""Writes sessions within a transaction that the caller holds."""

import json
from dataclasses import asdict, is_dataclass
from datetime import UTC, datetime
from secrets import token_hex
from typing import Any

from sqlite_utils import Database

from engine.bots.styles import Opponent
from engine.game import validate
from engine.log import Event, StoredEvent
from engine.storage import Kind, Summary

# A message's row in the search index is its session's number times this, plus its turn.
SPAN = 2**24


def insert_session(
    db: Database,
    kind: Kind,
    events: list[Event],
    summary: Summary,
    *,
    bot: Opponent | None = None,
    wanted_id: str | None = None,
    fingerprint: str | None = None,
) -> str:
    session = wanted_id or token_hex(4)
    while db.execute("SELECT 1 FROM sessions WHERE id = ?", [session]).fetchone():
        session = "-".join(filter(None, (wanted_id, token_hex(4))))
    row = _columns(summary) | {"id": session, "kind": kind, "fingerprint": fingerprint}
    row |= {"created": now(), "updated": now(), "bot": _stored(bot)}
    slots = ", ".join(f":{name}" for name in row)
    number = db.execute(f"INSERT INTO sessions ({', '.join(row)}) VALUES ({slots})", row).lastrowid
    insert_events(db, session, 0, events)
    _index(db, number or 0, summary)
    return session


def insert_events(db: Database, session: str, first: int, events: list[Event]) -> None:
    bodies = (event.model_dump_json(exclude_defaults=True) for event in events)
    rows = [(session, position, body) for position, body in enumerate(bodies, first)]
    db.conn.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)


def count_events(db: Database, session: str) -> int:
    last = db.execute("SELECT max(position) FROM events WHERE session = ?", [session]).fetchone()[0]
    return 0 if last is None else int(last) + 1


def read_events(db: Database, session: str) -> list[Event]:
    rows = db.execute("SELECT body FROM events WHERE session = ? ORDER BY position", [session])
    return [validate(StoredEvent, body, f"stored session {session}").root for (body,) in rows]


def update_session(db: Database, session: str, summary: Summary, **more: str) -> None:
    columns = _columns(summary) | more
    changes = ", ".join(f"{name} = :{name}" for name in columns)
    db.execute(f"UPDATE sessions SET {changes} WHERE id = :id", columns | {"id": session})
    for (number,) in db.execute("SELECT number FROM sessions WHERE id = ?", [session]).fetchall():
        unindex(db, number, summary.turns - len(summary.texts))
        _index(db, number, summary)


def unindex(db: Database, number: int, first: int = 0) -> None:
    ends = [number * SPAN + first, (number + 1) * SPAN - 1]
    db.execute("DELETE FROM messages WHERE rowid BETWEEN ? AND ?", ends)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _index(db: Database, number: int, summary: Summary) -> None:
    rows = enumerate(summary.texts, number * SPAN + summary.turns - len(summary.texts))
    db.conn.executemany(
        "INSERT INTO messages (rowid, text) VALUES (?, ?)", (r for r in rows if r[1])
    )


def _columns(summary: Summary) -> dict[str, Any]:
    return {name: _stored(value) for name, value in vars(summary).items() if name != "texts"}


def _stored(value: Any) -> Any:
    if is_dataclass(value) and not isinstance(value, type):
        value = asdict(value)
    return json.dumps(value) if isinstance(value, dict) else value
