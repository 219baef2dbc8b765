"""What the engine needs from a store."""

from dataclasses import dataclass
from typing import Literal, Protocol

from engine.bots.styles import Opponent
from engine.errors import ParleyError
from engine.game import Alternative, Offer
from engine.history import Record
from engine.log import Event
from engine.state import Status

# A rehearsal is a branch of another session, or a game against a stand-in.
Kind = Literal["practice", "rehearsal", "assist", "imported"]


class StoreError(ParleyError):
    """The store could not be read or written. Nothing was changed."""


class ConflictError(StoreError):
    """Another instance added to the session first."""


@dataclass(frozen=True)
class Summary:
    """What lists, search and profiles need of a session, kept in step with its log."""

    title: str
    counterpart: str | None
    status: Status
    turns: int
    # The text of the last turns, from the first that has changed.
    texts: tuple[str, ...]
    rival_group: str | None = None
    # What they have on offer.
    standing: Offer | None = None
    # Their conduct and mine, once the talk counts toward a profile.
    record: Record | None = None
    own_record: Record | None = None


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
    bot: Opponent | None


class Store(Protocol):
    def create(
        self, kind: Kind, events: list[Event], summary: Summary, bot: Opponent | None = None
    ) -> str:
        """Start a session and return its id."""

    def append(self, session: str, after: int, events: list[Event], summary: Summary) -> None:
        """Commit events, provided that the log still holds exactly `after` of them."""

    def info(self, session: str) -> SessionInfo: ...

    def events(self, session: str) -> list[Event]: ...

    def records(self, counterpart: str, before: str | None) -> dict[str, Record | None]:
        """Their latest finished talks, oldest first; None where one has yet to be read."""

    def own_records(self, before: str) -> list[Record]:
        """My conduct in earlier practice games, oldest first."""

    def rivals(self, group: str, besides: str | None = None) -> dict[str, Alternative]:
        """What is on offer in each talk of a group that has not broken off."""

    def summarise(self, session: str, summary: Summary) -> None:
        """Bring a summary up to date without adding to the log."""
