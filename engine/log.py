"""A session is an append-only list of events. Its transcript is a fold over them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field, RootModel

from engine.game import Model, Negotiation, Turn
from engine.outlook import Outlook
from engine.state import Move


class Change(Model):
    # Part of the same action as the event before it, and undone with it.
    joined: bool = False


class Setup(Change):
    """Opens every log. A later one replaces the issues, values or rules."""

    event: Literal["setup"]
    game: Negotiation


class Said(Change):
    event: Literal["said"]
    turn: Turn
    # Where it goes, if not at the end.
    index: int | None = None
    # Both as they stood then; an imported turn has neither.
    move: Move | None = None
    outlook: Outlook | None = None


class Refined(Change):
    """A language model's figures, which took the place of the first ones on screen."""

    event: Literal["refined"]
    index: int
    outlook: Outlook


class Corrected(Change):
    event: Literal["corrected"]
    index: int
    turn: Turn


class Removed(Change):
    event: Literal["removed"]
    index: int


class Rewound(Change):
    """Takes back every turn but the first `keep`."""

    event: Literal["rewound"]
    keep: int


class Renamed(Change):
    """A name is not part of the talk, so this is never undone."""

    event: Literal["renamed"]
    title: str | None = None
    counterpart: str | None = None


class Undone(Change):
    """Cancels the latest action that still stands."""

    event: Literal["undone"]


Event = Setup | Said | Refined | Corrected | Removed | Rewound | Renamed | Undone


class StoredEvent(RootModel[Annotated[Event, Field(discriminator="event")]]):
    pass


@dataclass(frozen=True)
class Entry:
    turn: Turn
    # The turn as it first came, by which it is known when a chat is pasted again.
    original: Turn
    # None until the turn has been read in the light of the latest corrections.
    move: Move | None = None
    outlook: Outlook | None = None


class Transcript:
    game: Negotiation

    def __init__(self, events: Iterable[Event]) -> None:
        self.events = 0
        self._standing: list[Event] = []
        for event in events:
            self._stack(event)
        self._refold()

    def copy(self) -> "Transcript":
        twin = Transcript(())
        vars(twin).update({k: [*v] if isinstance(v, list) else v for k, v in vars(self).items()})
        return twin

    def apply(self, event: Event) -> int:
        """Fold in one event, and return the index of the first turn that it affects."""
        self._stack(event)
        return self._refold() if isinstance(event, Undone) else self._fold(event)

    @property
    def can_undo(self) -> bool:
        return self._latest_action() > 0

    def negotiation(self) -> Negotiation:
        return self.game.model_copy(update={"turns": tuple(e.turn for e in self.entries)})

    def _latest_action(self) -> int:
        events = self._standing
        starts = (
            at
            for at in reversed(range(len(events)))
            if not events[at].joined and not isinstance(events[at], Renamed | Refined)
        )
        return next(starts, 0)

    def _stack(self, event: Event) -> None:
        self.events += 1
        if not isinstance(event, Undone):
            self._standing.append(event)
        elif start := self._latest_action():
            self._standing[start:] = [e for e in self._standing[start:] if isinstance(e, Renamed)]

    def _refold(self) -> int:
        self.entries: list[Entry] = []
        self.removed: list[Turn] = []
        for event in self._standing:
            self._fold(event)
        return 0

    def _fold(self, event: Event) -> int:
        entries = self.entries
        match event:
            case Said(index=None):
                entries.append(Entry(event.turn, event.turn, event.move, event.outlook))
                return len(entries) - 1
            case Said(index=int(index)):
                entries.insert(index, Entry(event.turn, event.turn))
                return self._unread(index, stale=True)
            case Refined():
                entries[event.index] = replace(entries[event.index], outlook=event.outlook)
            case Rewound():
                del entries[event.keep :]
            case Removed():
                self.removed.append(entries.pop(event.index).original)
                return self._unread(event.index, stale=True)
            case Corrected():
                entries[event.index] = replace(entries[event.index], turn=event.turn)
                return self._unread(event.index)
            case Setup():
                # Figures about other issues cannot be shown beside these.
                stale = bool(entries) and _shape(event.game) != _shape(self.game)
                self.game = event.game
                return self._unread(0, stale=stale)
            case Renamed():
                self.game = _renamed(self.game, event)
        return len(entries)

    def _unread(self, start: int, *, stale: bool = False) -> int:
        # "Another 150 off" means something else once an earlier figure is corrected.
        self.entries[start:] = [
            replace(entry, move=None, outlook=None if stale else entry.outlook)
            for entry in self.entries[start:]
        ]
        return start


def _shape(game: Negotiation) -> list[object]:
    return [(issue.name, issue.kind, issue.options) for issue in game.issues]


def _renamed(game: Negotiation, event: Renamed) -> Negotiation:
    game = game.with_side(1 - game.me, agent=event.counterpart) if event.counterpart else game
    return game.model_copy(update={"title": event.title or game.title})


def opening_events(game: Negotiation) -> list[Event]:
    setup = Setup(event="setup", game=game.model_copy(update={"turns": ()}))
    return [setup, *(Said(event="said", turn=turn, joined=True) for turn in game.turns)]
