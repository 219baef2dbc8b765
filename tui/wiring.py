"""The one place where the engine meets its store and its models. Both load on first use."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from profiles.home import data_folder

if TYPE_CHECKING:
    from engine.ports import Models
    from engine.session import Session
    from profiles.store import SqliteStore


class Services:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder()

    @cached_property
    def store(self) -> "SqliteStore":
        from profiles.store import SqliteStore

        return SqliteStore(self.folder)

    @cached_property
    def models(self) -> "Models":
        from models import embedded

        return embedded.load()

    def open(self, session_id: str) -> "Session":
        from engine.session import Session

        return Session(self.store, self.models, session_id)
