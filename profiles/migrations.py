"""The schema, in steps. A step is known by its function's name: never rename or edit one."""

from sqlite_utils import Database, Migrations

migrations = Migrations("parley")


@migrations()
def sessions_and_events(db: Database) -> None:
    db.execute(
        """CREATE TABLE sessions (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            kind TEXT NOT NULL,
            title TEXT NOT NULL,
            counterpart TEXT,
            status TEXT NOT NULL,
            turns INTEGER NOT NULL,
            created TEXT NOT NULL,
            updated TEXT NOT NULL,
            bot TEXT,
            seed TEXT,
            record TEXT,
            fingerprint TEXT UNIQUE
        )"""
    )
    db.execute("CREATE INDEX sessions_by_counterpart ON sessions (counterpart, number)")
    db.execute("CREATE INDEX sessions_by_update ON sessions (updated, number)")
    db.execute(
        """CREATE TABLE events (
            session TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
            position INTEGER NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (session, position)
        )"""
    )
