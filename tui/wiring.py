"""The one place where the engine meets its store and its models. Both load on first use."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from profiles.home import data_folder
from tui.choice import Choice
from tui.settings import Settings

if TYPE_CHECKING:
    from engine.game import Negotiation
    from engine.ports import Models
    from engine.session import Session
    from models.student.loading import Students
    from profiles.store import SqliteStore


class Services:
    def __init__(self, folder: Path | None = None, choice: Choice | None = None) -> None:
        self.folder = folder or data_folder()
        self.teachers = self.folder / "teachers"
        self.settings = Settings(self.folder)
        remembered = self.settings.get("models")
        self.choice = choice or Choice().changed(remembered if isinstance(remembered, dict) else {})

    @cached_property
    def store(self) -> "SqliteStore":
        from profiles.store import SqliteStore

        return SqliteStore(self.folder)

    @cached_property
    def models(self) -> "Models":
        from models import embedded

        return replace(embedded.load(), student=self.students)

    @cached_property
    def students(self) -> "Students":
        from models.student.loading import Students

        return Students()

    def open(self, session_id: str) -> "Session":
        from engine.session import Session

        return Session(self.store, self.models, session_id)

    def stored_games(self, most: int, counterpart: str | None = None) -> list["Negotiation"]:
        """The latest finished or imported talks, oldest first."""
        from profiles import finding, transfer

        infos = finding.sessions(self.store, "", {"counterpart": counterpart}, most)
        over = (
            i
            for i in infos[::-1]
            if i.kind == "imported" or (i.status != "open" and i.kind != "rehearsal")
        )
        return [transfer.exported(self.store, info.id, private=True) for info in over]
