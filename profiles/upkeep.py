"""Renaming, merging, annotating and deleting."""

from sqlite_utils import Database

from engine.errors import InputError
from engine.game import Side, validate
from engine.log import Renamed
from profiles import rows
from profiles.store import SqliteStore


def rename_session(store: SqliteStore, session: str, title: str) -> None:
    if not title.strip():
        raise InputError("A title cannot be blank.")
    store.info(session)
    with store.connections.writing() as db:
        _log(db, session, Renamed(event="renamed", title=title))
        db.execute("UPDATE sessions SET title = ? WHERE id = ?", [title, session])


def rename_counterpart(store: SqliteStore, old: str, new: str) -> None:
    """If someone already has the new name, the two become one, notes and all."""
    validate(Side, {"agent": new}, "the new name")
    with store.connections.writing() as db:
        for session in _sessions_with(db, old):
            _log(db, session, Renamed(event="renamed", counterpart=new))
        db.execute("UPDATE sessions SET counterpart = ? WHERE counterpart = ?", [new, old])
        notes = db.execute(
            "SELECT note FROM notes WHERE counterpart IN (?, ?)", [old, new]
        ).fetchall()
        db.execute("DELETE FROM notes WHERE counterpart IN (?, ?)", [old, new])
        if notes:
            db.execute("INSERT INTO notes VALUES (?, ?)", [new, " ".join(n for (n,) in notes)])


def annotate(store: SqliteStore, name: str, note: str) -> None:
    with store.connections.writing() as db:
        _sessions_with(db, name)
        db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", [name, note])


def delete_session(store: SqliteStore, session: str) -> None:
    store.info(session)
    with store.connections.writing() as db:
        _erase(db, [session])


def delete_counterpart(store: SqliteStore, name: str) -> int:
    """Remove every talk with them, and say how many there were."""
    with store.connections.writing() as db:
        sessions = _sessions_with(db, name)
        _erase(db, sessions)
    # Freed pages are already zeroed; this also drops keys that linger inside the indexes.
    with store.connections.reading() as db:
        db.vacuum()
    return len(sessions)


def check_known(store: SqliteStore, name: str) -> None:
    with store.connections.reading() as db:
        _sessions_with(db, name)


def _sessions_with(db: Database, name: str) -> list[str]:
    found = db.execute("SELECT id FROM sessions WHERE counterpart = ?", [name]).fetchall()
    if not found:
        raise InputError(f"nobody is named {name!r}; `parley profile` lists everyone")
    return [session for (session,) in found]


def _log(db: Database, session: str, event: Renamed) -> None:
    rows.insert_events(db, session, rows.count_events(db, session), [event])


def _erase(db: Database, sessions: list[str]) -> None:
    for session in sessions:
        for (number,) in db.execute(
            "SELECT number FROM sessions WHERE id = ?", [session]
        ).fetchall():
            rows.unindex(db, number)
        db.execute("DELETE FROM sessions WHERE id = ?", [session])
    db.execute(
        """DELETE FROM notes WHERE NOT EXISTS
        (SELECT 1 FROM sessions WHERE sessions.counterpart = notes.counterpart)"""
    )
    # Cached states do not say whose words they came from.
    db.execute("DELETE FROM observations")
    # The search index keeps deleted words until its segments are merged.
    db.execute("INSERT INTO messages (messages) VALUES ('optimize')")
