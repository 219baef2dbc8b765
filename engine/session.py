"""One stored negotiation, live. Every change is committed before it takes effect here."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from engine.advisor import Advisor, Position
from engine.alternatives import with_best_alternative
from engine.bots.styles import Opponent
from engine.errors import InputError
from engine.game import Negotiation, Turn, validate
from engine.history import Profile
from engine.log import (
    Corrected,
    Entry,
    Event,
    Refined,
    Removed,
    Rewound,
    Said,
    Setup,
    Transcript,
    Undone,
    opening_events,
)
from engine.merging import additions
from engine.outlook import Outlook
from engine.ports import Models
from engine.state import Move, State
from engine.storage import ConflictError, Kind, Store
from engine.summary import summary_of, unread_summary
from engine.value import Valuer
from engine.view import View, view_of


@dataclass(frozen=True)
class Preview:
    """What a draft would do if it were sent."""

    turn: Turn
    move: Move
    state: State
    outlook: Outlook
    value: float | None


class Session:
    advisor: Advisor
    # The figures for the talk as it stands, once they have been asked for.
    _now: Outlook | None

    def __init__(
        self, store: Store, models: Models, session_id: str, profile: Profile | None = None
    ) -> None:
        self.store, self.models = store, models
        self.info = info = store.info(session_id)
        if profile is None and info.counterpart:
            profile = load_profile(store, models, info.counterpart, session_id)
        self.profile = profile or Profile()
        self._load()

    @classmethod
    def start(
        cls,
        store: Store,
        models: Models,
        kind: Kind,
        game: Negotiation,
        bot: Opponent | None = None,
        profile: Profile | None = None,
    ) -> "Session":
        created = store.create(kind, opening_events(game), unread_summary(game, kind), bot)
        return cls(store, models, created, profile)

    @property
    def game(self) -> Negotiation:
        """The whole set-up. In practice it holds the bot's values: advisors get `view`."""
        return self._transcript.game

    @property
    def view(self) -> View:
        return self.advisor.view

    @property
    def entries(self) -> list[Entry]:
        return self._transcript.entries

    @property
    def state(self) -> State:
        return self.positions[-1].state

    def outlook(self, turns: int | None = None) -> Outlook:
        """The figures now, or as they stood after the first `turns` turns."""
        if turns is None:
            self._now = self._now or self.advisor.outlook(self.positions[-1], advice=True)
            return self._now
        stored = self.entries[turns - 1].outlook if turns else None
        return stored or self.advisor.outlook(self.positions[turns], advice=True)

    def preview(self, turn: Turn) -> Preview:
        move = self.advisor.read(self.state, turn)
        after = self.advisor.step(self.positions[-1], turn, move)
        valuer = Valuer(self.view.terms, self.view.seat, self.view.mine)
        value = valuer.value(after.state.table) if move.act in ("offer", "accept") else None
        return Preview(turn, move, after.state, self.advisor.outlook(after), value)

    def add(self, turn: Turn) -> None:
        self._check(turn)
        now = datetime.now(UTC).isoformat(timespec="seconds")
        turn = turn.model_copy(update={"at": turn.at or now})
        move = self.advisor.read(self.state, turn)
        after = self.advisor.step(self.positions[-1], turn, move)
        # Against a bot, nobody sees the advice between my turn and its reply.
        advice = not (self.info.bot and turn.by == self.view.seat)
        outlook = self.advisor.outlook(after, advice=advice)
        self._commit(Said(event="said", turn=turn, move=move, outlook=outlook))
        self._now = outlook if advice else None

    def merge(self, turns: Sequence[Turn]) -> int:
        """Add those of a chat's turns that are not here yet, and say how many they were."""
        known = [entry.original for entry in self.entries]
        new = additions(known, self._transcript.removed, turns)
        for _, turn in new:
            self._check(turn)
        events = [
            Said(event="said", turn=turn, index=index, joined=number > 0)
            for number, (index, turn) in enumerate(new)
        ]
        if events:
            self._commit(*events)
        return len(events)

    def correct(self, index: int, turn: Turn) -> None:
        """Replace a turn. Against a bot, what it said in reply is taken back."""
        self._check(turn)
        events: list[Event] = [Corrected(event="corrected", index=index, turn=turn)]
        if self.info.bot:
            events.append(Rewound(event="rewound", keep=index + 1, joined=True))
        self._commit(*events)

    def remove(self, index: int) -> None:
        self._commit(Removed(event="removed", index=index))

    def undo(self) -> None:
        """Cancel the latest change; against a bot, my latest turn and its reply."""
        mine = [i for i, entry in enumerate(self.entries) if entry.turn.by == self.view.seat]
        if not (mine if self.info.bot else self._transcript.can_undo):
            raise InputError("There is nothing to undo.")
        self._commit(
            Rewound(event="rewound", keep=mine[-1]) if self.info.bot else Undone(event="undone")
        )

    def refine(self, turns: Sequence[Turn], outlook: Outlook) -> None:
        """Put a language model's figures on record, unless the talk has moved on from `turns`."""
        if turns and list(turns) == [entry.turn for entry in self.entries]:
            if outlook != self.entries[-1].outlook:
                self._commit(Refined(event="refined", index=len(turns) - 1, outlook=outlook))
            self._now = outlook

    def revise(self, game: Negotiation, renames: Mapping[str, str] | None = None) -> None:
        """Change the set-up, provided that the turns so far still fit it."""
        turns, names = [entry.turn for entry in self.entries], renames or {}
        events: list[Event] = [Setup(event="setup", game=game)]
        for index, turn in enumerate(turns):
            if turn.offer and names.keys() & turn.offer:
                offer = {names.get(name, name): value for name, value in turn.offer.items()}
                turns[index] = turn.model_copy(update={"offer": offer})
                events.append(
                    Corrected(event="corrected", index=index, turn=turns[index], joined=True)
                )
        validate(Negotiation, game.model_dump() | {"turns": turns}, "")
        self._commit(*events)

    def summarise(self) -> None:
        """Store what reading the turns has shown."""
        summary = summary_of(self.game, self.entries, self.info.kind, self.positions[-1])
        self.store.summarise(self.info.id, summary)

    def _check(self, turn: Turn) -> None:
        validate(Negotiation, {"issues": self.game.issues, "turns": [turn]}, "")

    def _load(self) -> None:
        self._transcript = Transcript(self.store.events(self.info.id))
        self.positions: list[Position] = []
        self._replay(0)

    def _replay(self, start: int) -> None:
        self._now = None
        if start == 0:
            game, real = self.game, self.info.bot is None
            rivals = self.store.rivals(game.group, self.info.id) if game.group and real else {}
            view = with_best_alternative(view_of(game, game.me), rivals.values())
            self.advisor = Advisor(view, self.models, self.profile)
            self.positions = [self.advisor.start()]
        self.positions = self.positions[: start + 1]
        for index in range(start, len(self.entries)):
            entry, before = self.entries[index], self.positions[-1]
            move = entry.move or self.advisor.read(before.state, entry.turn)
            self.entries[index] = replace(entry, move=move)
            self.positions.append(self.advisor.step(before, entry.turn, move))

    def _commit(self, *events: Event) -> None:
        # Work on a copy, so that a failed write leaves this session as the store has it.
        changed = copy(self)
        changed._transcript = self._transcript.copy()
        start = min(changed._transcript.apply(event) for event in events)
        changed._replay(start)
        last = changed.positions[-1]
        summary = summary_of(changed.game, changed.entries, self.info.kind, last, start)
        try:
            self.store.append(self.info.id, self._transcript.events, [*events], summary)
        except ConflictError:
            self.info = self.store.info(self.info.id)
            self._load()
            raise
        vars(self).update(vars(changed))
        self.info = self.store.info(self.info.id)


def load_profile(store: Store, models: Models, name: str, before: str | None = None) -> Profile:
    """A counterpart's record. Imported talks are read here, once, when first needed."""
    unread = [key for key, record in store.records(name, before).items() if record is None]
    for session_id in unread:
        Session(store, models, session_id, Profile()).summarise()
    return Profile([record for record in store.records(name, before).values() if record])
