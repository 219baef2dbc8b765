"""Lists and searches of sessions and counterparts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine.storage import SessionInfo
from profiles.rows import SPAN
from profiles.store import SqliteStore

MOST_WORDS = 20
MATCHES = f"""(instr(lower(title), lower(?)) OR instr(lower(counterpart), lower(?))
    OR number IN (SELECT rowid / {SPAN} FROM messages WHERE messages MATCH ?))"""


@dataclass(frozen=True)
class Counterpart:
    name: str
    talks: int
    deals: int
    last: str


def sessions(
    store: SqliteStore,
    search: str = "",
    equal: Mapping[str, str | None] = {},
    limit: int = -1,
    *,
    oldest_first: bool = False,
) -> list[SessionInfo]:
    """The most recently changed first. `equal` names columns: kind, status, counterpart."""
    clauses = [f"{column} = ?" for column, value in equal.items() if value]
    values: list[Any] = [value for value in equal.values() if value]
    for word in search.replace("\0", " ").split()[:MOST_WORDS]:
        # As a quoted phrase, `don't` and `$5,000` are words, not query syntax.
        clauses.append(MATCHES)
        values += [word, word, '"{}"*'.format(word.replace('"', '""'))]
    order = "number" if oldest_first else "updated DESC, number DESC"
    where = " AND ".join(clauses) or "1"
    return store.infos(f"WHERE {where} ORDER BY {order} LIMIT ?", [*values, limit])


def counterparts(store: SqliteStore, search: str = "", limit: int = -1) -> list[Counterpart]:
    rows = store.rows(
        """SELECT counterpart, count(*), sum(status = 'agreed'), max(updated) FROM sessions
        WHERE instr(lower(counterpart), lower(?)) AND kind != 'rehearsal'
        GROUP BY counterpart ORDER BY 4 DESC, 1 LIMIT ?""",
        [search, limit],
    )
    return [Counterpart(*row) for row in rows]


def note(store: SqliteStore, name: str) -> str:
    found = store.rows("SELECT note FROM notes WHERE counterpart = ?", [name])
    return str(found[0][0]) if found else ""
