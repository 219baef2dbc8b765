"""The schema, in steps. A step is known by its function's name: never rename or edit one."""

from sqlite_utils import Database, Migrations

migrations = Migrations("parley")


@migrations()
def sessions_and_events(db: Database) -> None:
    # The events are the record. The rest of a session's row is a summary of them, but for `draft`.
    db.execute(
        """CREATE TABLE sessions (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            kind TEXT NOT NULL,
            title TEXT NOT NULL,
            counterpart TEXT COLLATE NOCASE,
            status TEXT NOT NULL,
            turns INTEGER NOT NULL,
            created TEXT NOT NULL,
            updated TEXT NOT NULL,
            bot TEXT,
            rival_group TEXT COLLATE NOCASE,
            standing TEXT,
            draft TEXT,
            fingerprint TEXT UNIQUE,
            record TEXT,
            own_record TEXT
        )"""
    )
    db.execute("CREATE INDEX sessions_by_counterpart ON sessions (counterpart, number)")
    db.execute("CREATE INDEX sessions_by_update ON sessions (updated, number)")
    db.execute("CREATE INDEX sessions_by_group ON sessions (rival_group)")
    db.execute(
        """CREATE TABLE events (
            session TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
            position INTEGER NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (session, position)
        )"""
    )
    db.execute("CREATE VIRTUAL TABLE messages USING fts5 (text)")
    db.execute(
        "CREATE TABLE notes (counterpart TEXT COLLATE NOCASE PRIMARY KEY, note TEXT NOT NULL)"
    )
    db.execute("CREATE TABLE observations (key TEXT PRIMARY KEY, states BLOB NOT NULL)")
