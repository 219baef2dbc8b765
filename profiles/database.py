"""Opens the SQLite file safely, and turns its failures into clear messages."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from sqlite_utils import Database

from engine.errors import InputError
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
        """One transaction. Inside another, it is a part of that one."""
        with self.reading() as db, _transaction(db):
            yield db

    def back_up(self, target: Path | None = None) -> Path:
        with self.reading() as db:
            return self._copy(db, target)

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
        for setting in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
            db.execute(f"PRAGMA {setting}")
        if known - applied:
            if applied:
                self._copy(db, None)
            with _transaction(db):
                migrations.apply(db)
        return db

    def _copy(self, db: Database, target: Path | None) -> Path:
        if target is None:
            target = self.path.parent / "backups" / f"parley-{datetime.now():%Y%m%d-%H%M%S-%f}.db"
            target.parent.mkdir(mode=0o700, exist_ok=True)
        if target.exists():
            raise InputError(f"{target}: already exists; a backup overwrites nothing")
        # Under another name until it is whole, so that a torn copy is never taken for a backup.
        partial = target.with_name(f"{target.name}.partial")
        try:
            partial.touch(mode=0o600)
            with closing(sqlite3.connect(partial)) as copy:
                db.conn.backup(copy)
            return partial.replace(target)
        except (sqlite3.Error, OSError) as error:
            partial.unlink(missing_ok=True)
            raise StoreError(f"{target}: {getattr(error, 'strerror', None) or error}") from error


@contextmanager
def _transaction(db: Database) -> Iterator[None]:
    if db.conn.in_transaction:
        yield
        return
    # Taking the write lock first makes a second instance wait rather than fail halfway.
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.commit()
    finally:
        db.rollback()
