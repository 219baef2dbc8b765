"""A session is an append-only list of events. Its transcript is a fold over them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field, RootModel

from engine.game import Model, Negotiation, Turn
from engine.outlook import Outlook
from engine.state import Move


class Setup(Model):
    """Opens every log. A later one replaces the issues, values or rules."""

    event: Literal["setup"]
    game: Negotiation


class Said(Model):
    event: Literal["said"]
    turn: Turn
    # Both as they stood then; an imported turn has neither.
    move: Move | None = None
    outlook: Outlook | None = None


class Corrected(Model):
    event: Literal["corrected"]
    index: int
    turn: Turn


class Rewound(Model):
    """Takes back every turn but the first `keep`."""

    event: Literal["rewound"]
    keep: int


Event = Setup | Said | Corrected | Rewound


class StoredEvent(RootModel[Annotated[Event, Field(discriminator="event")]]):
    pass


@dataclass(frozen=True)
class Entry:
    turn: Turn
    # None until the turn has been read in the light of the latest corrections.
    move: Move | None = None
    outlook: Outlook | None = None


class Transcript:
    game: Negotiation

    def __init__(self, events: Iterable[Event]) -> None:
        self.entries: list[Entry] = []
        self.events = 0
        for event in events:
            self.apply(event)

    def apply(self, event: Event) -> int:
        """Fold in one event, and return the index of the first turn that it affects."""
        self.events += 1
        match event:
            case Said():
                self.entries.append(Entry(event.turn, event.move, event.outlook))
                return len(self.entries) - 1
            case Rewound():
                del self.entries[event.keep :]
                return event.keep
            case Corrected():
                self.entries[event.index] = replace(self.entries[event.index], turn=event.turn)
                return self._unread(event.index)
            case Setup():
                self.game = event.game
                return self._unread(0)

    def negotiation(self) -> Negotiation:
        return self.game.model_copy(update={"turns": tuple(e.turn for e in self.entries)})

    def _unread(self, start: int) -> int:
        # "Another 150 off" means something else once an earlier figure is corrected.
        self.entries[start:] = [replace(entry, move=None) for entry in self.entries[start:]]
        return start


def opening_events(game: Negotiation) -> list[Event]:
    setup = Setup(event="setup", game=game.model_copy(update={"turns": ()}))
    return [setup, *(Said(event="said", turn=turn) for turn in game.turns)]
