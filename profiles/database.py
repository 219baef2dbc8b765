"""Opens the SQLite file safely, and turns its failures into clear messages."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database

from engine.storage import StoreError
from profiles.migrations import migrations

WAIT_SECONDS = 30


class Connections:
    """A connection belongs to one thread, so each thread gets its own."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()

    @contextmanager
    def reading(self) -> Iterator[Database]:
        try:
            if not hasattr(self._local, "db"):
                self._local.db = self._open()
            yield self._local.db
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise StoreError(f"{self.path}: {cause}. Nothing was changed.") from error

    @contextmanager
    def writing(self) -> Iterator[Database]:
        with self.reading() as db, _transaction(db):
            yield db

    def _open(self) -> Database:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            # SQLite gives its side files the permissions of this one.
            self.path.touch(mode=0o600)
        db = Database(sqlite3.connect(self.path, timeout=WAIT_SECONDS), execute_plugins=False)
        applied = {step.name for step in migrations.applied(db)}
        known = {step.name for step in migrations.pending(Database(memory=True))}
        if applied - known:
            raise StoreError(f"{self.path} was written by a newer Parley. Upgrade to open it.")
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = FULL")
        if known - applied:
            with _transaction(db):
                migrations.apply(db)
        return db


@contextmanager
def _transaction(db: Database) -> Iterator[None]:
    # Taking the write lock first makes a second instance wait rather than fail halfway.
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.commit()
    finally:
        db.rollback()
