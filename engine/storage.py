"""What the engine needs from a store."""

from dataclasses import dataclass
from typing import Literal, Protocol

from engine.errors import ParleyError
from engine.history import Record
from engine.log import Event
from engine.state import Status

Kind = Literal["practice", "assist", "imported"]


class StoreError(ParleyError):
    """The store could not be read or written. Nothing was changed."""


class ConflictError(StoreError):
    """Another instance added to the session first."""


@dataclass(frozen=True)
class Summary:
    """What lists and profiles need of a session, kept in step with its log."""

    title: str
    counterpart: str | None
    status: Status
    turns: int
    # The counterpart's conduct, once the talk counts toward their profile.
    record: Record | None = None


@dataclass(frozen=True)
class SessionInfo:
    id: str
    kind: Kind
    title: str
    counterpart: str | None
    status: Status
    turns: int
    created: str
    updated: str
    bot: str | None
    seed: int | None


class Store(Protocol):
    def create(
        self, kind: Kind, events: list[Event], summary: Summary, bot: tuple[str, int] | None = None
    ) -> str:
        """Start a session and return its id. `bot` is a style and a seed."""

    def append(self, session: str, after: int, events: list[Event], summary: Summary) -> None:
        """Commit events, provided that the log still holds exactly `after` of them."""

    def info(self, session: str) -> SessionInfo: ...

    def events(self, session: str) -> list[Event]: ...

    def records(self, counterpart: str, before: str | None) -> dict[str, Record | None]:
        """Their latest finished talks, oldest first; None where one has yet to be read."""

    def summarise(self, session: str, summary: Summary) -> None:
        """Bring a summary up to date without adding to the log."""
