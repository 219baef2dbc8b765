"""Turns a chat into sessions. Importing it again, or a longer export of it, adds only what is new."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cache

from engine.errors import InputError
from engine.game import Negotiation, Turn, validate
from engine.history import Profile
from engine.log import Transcript
from engine.merging import additions
from engine.ports import Models
from engine.session import Session
from engine.state import State, advance, stated_move
from engine.view import terms_of
from profiles import finding
from profiles.formats.chat import Chat, Line
from profiles.store import SqliteStore
from profiles.transfer import Imported

# In a spreadsheet with no column for it, a silence this long starts a new talk.
SILENCE = timedelta(days=6)


def speaker_named(chat: Chat, me: str) -> str:
    """The speaker that the user means: by the whole name or address, else by a word of it."""
    wanted = " ".join(me.split()).casefold()
    people = {line.speaker: line.handle.casefold() for line in chat.lines}
    exact = [name for name, handle in people.items() if wanted in (name.casefold(), handle)]
    found = exact or [name for name in people if wanted in name.casefold().split()]
    # A single mail, or a chat with no reply yet, has only their side.
    if len(found) > 1 or (not found and len(people) > 1):
        raise InputError(
            f"{me!r} is not one speaker of this chat; they are {', '.join([*people][:10])}"
        )
    return found[0] if found else me


def turns_of(lines: Sequence[Line], me: str, seat: int) -> list[Turn]:
    return [
        validate(
            Turn,
            {
                "by": seat if line.speaker == me else 1 - seat,
                "text": line.text or None,
                "at": line.at,
            }
            | {"act": "offer" if line.offer else line.act, "offer": line.offer},
            f"message {number}",
        )
        for number, line in enumerate(lines, 1)
    ]


def import_chat(
    store: SqliteStore, models: Models, chat: Chat, template: Negotiation, me: str
) -> Imported:
    report, me = Imported(), speaker_named(chat, me)
    shelf, talks = _Shelf(store, models), dict[str, list[Line]]()
    for line in chat.lines:
        talks.setdefault(line.talk, []).append(line)
    with store.connections.writing():
        for label, lines in talks.items():
            others = [line.speaker for line in lines if line.speaker != me]
            if len(talks) > 1 and len(others) in (0, len(lines)) and chat.format == "Slack":
                chat.skipped["channels where you talk with nobody"] += 1
                continue
            if len(set(others)) > 1:
                chat.notes.append(f"{', '.join(dict.fromkeys(others))} are read as one side.")
            them = max(dict.fromkeys(others), key=others.count, default=None)
            game = template.with_side(1 - template.me, agent=them and them[:200])
            turns = turns_of(lines, me, game.me)
            rows = chat.format == "spreadsheet"
            parts = [*_talks(game, models, turns, split=not label)] if rows else [turns]
            for part in parts:
                shelf.put(game, part, report)
    return report


def _talks(
    game: Negotiation, models: Models, turns: list[Turn], *, split: bool
) -> Iterator[list[Turn]]:
    """A spreadsheet's rows, talk by talk. A figure beside "Deal" is the deal, not a new offer."""
    terms, state, talk = terms_of(game), State(), list[Turn]()
    for turn in turns:
        repeats = turn.offer is not None and turn.offer.items() <= state.table.items()
        if split and talk and _apart(talk[-1], turn, state, repeats):
            yield talk
            state, talk, repeats = State(), [], False
        if repeats and (state.awaits(turn.by) or state.status == "agreed"):
            turn = Turn(by=turn.by, text=turn.text, at=turn.at, act="accept")
        move = stated_move(turn) if turn.stated else models.reader.read(terms, state, turn)
        state = advance(game.rules, state, move)
        talk.append(turn)
    yield talk


def _apart(last: Turn, turn: Turn, state: State, repeats: bool) -> bool:
    closed = state.status != "open"
    if not (last.at and turn.at):
        return closed and bool(turn.offer) and not repeats
    before, now = (datetime.fromisoformat(at).date() for at in (last.at, turn.at))
    return abs(now - before) > SILENCE or (
        closed and (now != before or (bool(turn.offer) and not repeats))
    )


class _Shelf:
    """The stored talks that an import may continue. Each is read once, and continued once."""

    def __init__(self, store: SqliteStore, models: Models) -> None:
        self._store, self._models = store, models
        self._used: set[str] = set()
        self._transcript = cache(lambda session: Transcript(store.events(session)))

    def put(self, game: Negotiation, turns: list[Turn], report: Imported) -> None:
        store, models, found = self._store, self._models, self._continued(game, turns)
        if found is None:
            checked = validate(Negotiation, game.model_dump() | {"turns": turns}, "")
            session = Session.start(store, models, "imported", checked, profile=Profile())
            session.summarise()
            report.added, report.messages = report.added + 1, report.messages + len(turns)
        else:
            session = Session(store, models, found, Profile())
            added = session.merge(turns)
            report.messages += added
            report.extended += added > 0
            report.already_there += added == 0
        self._used.add(session.info.id)

    def _continued(self, game: Negotiation, turns: list[Turn]) -> str | None:
        """The talk that shares messages with this one. Under another name, it must hold them all."""
        telling, name = (
            max((turn.text or "" for turn in turns), key=len),
            game.sides[1 - game.me].agent,
        )
        named = finding.sessions(self._store, "", {"counterpart": name}) if name else []
        others = finding.sessions(self._store, telling[:300], limit=20) if telling else []
        for info in (*named, *others):
            if info.bot or info.id in self._used:
                continue
            transcript = self._transcript(info.id)
            known = [entry.original for entry in transcript.entries]
            if transcript.game.me != game.me or not known:
                continue
            new = len(additions(known, transcript.removed, turns))
            same_person = info in named or not (name and info.counterpart)
            if new == 0 or (same_person and len(turns) - new >= min(2, len(known), len(turns))):
                return info.id
        return None
