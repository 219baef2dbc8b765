"""Turns a chat into sessions. Importing it again, or a longer export of it, adds only what is new."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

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
    talks: dict[str, list[Line]] = {}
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
                _store(store, models, game, part, report)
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


def _store(
    store: SqliteStore, models: Models, game: Negotiation, turns: list[Turn], report: Imported
) -> None:
    session = _continued(store, game, turns)
    if session is None:
        checked = validate(Negotiation, game.model_dump() | {"turns": turns}, "")
        Session.start(store, models, "imported", checked, profile=Profile()).summarise()
        report.added += 1
        report.messages += len(turns)
    elif added := Session(store, models, session, Profile()).merge(turns):
        report.extended += 1
        report.messages += added
    else:
        report.already_there += 1


def _continued(store: SqliteStore, game: Negotiation, turns: list[Turn]) -> str | None:
    """The stored talk that shares a message with this one. They may have been renamed since."""
    telling = max(turns, key=lambda turn: len(turn.text or "")).text or ""
    name = game.sides[1 - game.me].agent
    found = finding.sessions(store, "", {"counterpart": name}, 200) if name else []
    found += finding.sessions(store, telling[:300], limit=20) if telling else []
    for info in dict.fromkeys(info for info in found if info.bot is None):
        transcript = Transcript(store.events(info.id))
        known = [entry.original for entry in transcript.entries]
        names = {issue.name for issue in transcript.game.issues}
        if transcript.game.me != game.me or not names.issuperset(terms_of(game).names):
            continue
        # A chat that has its own times is the same talk only where those agree.
        new = len(additions(known, transcript.removed, turns))
        same_name = (info.counterpart or "").casefold() == (name or "").casefold()
        if new == 0 or (same_name and len(turns) - new >= min(2, len(known), len(turns)) > 0):
            return info.id
        if same_name and info.status == "open" and info.kind == "assist" and not known:
            return info.id
    return None
