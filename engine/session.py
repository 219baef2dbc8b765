"""One stored negotiation, live. Every change is committed before it takes effect here."""

from copy import copy
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property

from engine.advisor import Advisor, Position
from engine.game import Negotiation, Turn, validate
from engine.history import Profile, record_of
from engine.log import Corrected, Entry, Event, Rewound, Said, Setup, Transcript, opening_events
from engine.outlook import Outlook
from engine.ports import Models
from engine.state import Move, State, advance, stated_move
from engine.storage import ConflictError, Kind, Store, Summary
from engine.value import Valuer
from engine.view import View, terms_of, view_of


@dataclass(frozen=True)
class Preview:
    """What a draft would do if it were sent."""

    turn: Turn
    move: Move
    state: State
    outlook: Outlook
    value: float | None


class Session:
    def __init__(self, store: Store, models: Models, session_id: str) -> None:
        self.store, self.models = store, models
        self.info = store.info(session_id)
        self._load()

    @classmethod
    def start(
        cls,
        store: Store,
        models: Models,
        kind: Kind,
        game: Negotiation,
        bot: tuple[str, int] | None = None,
    ) -> "Session":
        return cls(store, models, store.create(kind, opening_events(game), summary_of(game), bot))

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

    @cached_property
    def profile(self) -> Profile:
        name = self.info.counterpart
        return load_profile(self.store, self.models, name, self.info.id) if name else Profile()

    def outlook(self, turns: int | None = None) -> Outlook:
        """The figures now, or as they stood after the first `turns` turns."""
        if turns and (stored := self.entries[turns - 1].outlook):
            return stored
        return self.advisor.outlook(self.positions[-1 if turns is None else turns], advice=True)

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
        outlook = self.advisor.outlook(after, advice=True)
        self._commit(Said(event="said", turn=turn, move=move, outlook=outlook))

    def correct(self, index: int, turn: Turn) -> None:
        """Replace a turn. In practice, what the bot said in reply to it is taken back."""
        self._check(turn)
        events: list[Event] = [Corrected(event="corrected", index=index, turn=turn)]
        if self.info.kind == "practice":
            events.append(Rewound(event="rewound", keep=index + 1))
        self._commit(*events)

    def rewind(self, keep: int) -> None:
        self._commit(Rewound(event="rewound", keep=keep))

    def revise(self, game: Negotiation) -> None:
        """Change the set-up, provided that the turns so far still fit it."""
        turns = [entry.turn.model_dump() for entry in self.entries]
        validate(Negotiation, game.model_dump() | {"turns": turns}, "")
        self._commit(Setup(event="setup", game=game))

    def _check(self, turn: Turn) -> None:
        validate(Negotiation, {"issues": self.game.issues, "turns": [turn]}, "")

    def _load(self) -> None:
        self._transcript = Transcript(self.store.events(self.info.id))
        self.positions: list[Position] = []
        self._replay(0)

    def _replay(self, start: int) -> None:
        if start == 0:
            self.advisor = Advisor(view_of(self.game, self.game.me), self.models, self.profile)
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
        changed._transcript = copy(self._transcript)
        changed._transcript.entries = [*self.entries]
        changed._replay(min(changed._transcript.apply(event) for event in events))
        summary = _summary(changed._transcript, changed.state, self.info.kind)
        try:
            self.store.append(self.info.id, self._transcript.events, [*events], summary)
        except ConflictError:
            self._load()
            raise
        vars(self).update(vars(changed))


def summary_of(game: Negotiation) -> Summary:
    """A summary from the stated moves alone, with no text read."""
    transcript, state = Transcript(opening_events(game)), State()
    for index, turn in enumerate(game.turns):
        transcript.entries[index] = Entry(turn, stated_move(turn))
        state = advance(game.rules, state, stated_move(turn))
    summary = _summary(transcript, state, "imported")
    whole = game.turns and all(turn.stated for turn in game.turns)
    status = "agreed" if game.deal else summary.status
    return replace(summary, status=status, record=summary.record if whole else None)


def load_profile(store: Store, models: Models, name: str, before: str | None = None) -> Profile:
    """A counterpart's record. Imported talks are read here, once, when first needed."""
    records = []
    for session_id, known in store.records(name, before).items():
        record = known
        if record is None:
            transcript, state = Transcript(store.events(session_id)), State()
            advisor = Advisor(view_of(transcript.game, transcript.game.me), models)
            for index, entry in enumerate(transcript.entries):
                move = entry.move or advisor.read(state, entry.turn)
                transcript.entries[index] = replace(entry, move=move)
                state = advance(transcript.game.rules, state, move)
            summary = _summary(transcript, state, "imported")
            store.summarise(session_id, summary)
            record = summary.record
        records += [record] if record else []
    return Profile(records)


def _summary(transcript: Transcript, state: State, kind: Kind) -> Summary:
    game = transcript.game
    counterpart = game.sides[1 - game.me].agent
    record = None
    if counterpart and (state.status != "open" or kind == "imported"):
        moves = (entry.move for entry in transcript.entries if entry.move)
        record = record_of(terms_of(game), 1 - game.me, moves)
    title = game.title or ", ".join(issue.name for issue in game.issues)
    return Summary(title, counterpart, state.status, len(transcript.entries), record)
