"""A practice game as lines of plain text, for screen readers and scripts."""

from collections.abc import Callable, Iterator

from engine import practice, sending
from engine.errors import InputError, ParleyError
from engine.game import Preparation, Turn, validate
from engine.numbers import typed_number
from engine.phrasing import phrased
from engine.ports import Models
from engine.session import Preview, Session
from engine.wording import percent, reading, summary, wording_of
from models.language.interface import BackendError
from tui import phrases
from tui.snapshot import Snapshot
from tui.wiring import Services

HELP = (
    "Type a message or an offer in words. Commands: /1 /2 /3 send a suggested move, /accept, "
    "/walk (walk away), /undo (take back your last turn), /prepare TARGET WALK-AWAY OPENING, "
    "/quit (leave; it is saved)."
)


class PlainGame:
    def __init__(
        self,
        services: Services,
        models: Models,
        session_id: str,
        lines: Iterator[str],
        show: Callable[[str], None],
    ) -> None:
        self._services, self._show = services, show
        self._session = Session(services.store, models, session_id)
        self._lines = (line.strip() for line in lines if line.strip())
        self._shown = 0
        self._held: str | None = None

    def run(self) -> None:
        snapshot = Snapshot.of(self._session)
        self._show(f"{snapshot.info.title}, against the {snapshot.speaker(snapshot.view.other)}.")
        self._show("\n".join([*phrases.briefing(snapshot), HELP]))
        self._attempt(None)
        while self._session.state.status == "open" and (line := self._next()) not in (
            None,
            "/quit",
        ):
            self._attempt(line)
        session = self._session.info.id
        command = "resume" if self._session.state.status == "open" else "review"
        self._show(f"Saved as {session}. Next: parley {command} {session}")

    def _next(self) -> str | None:
        line, self._held = self._held, None
        return line or next(self._lines, None)

    def _attempt(self, line: str | None) -> None:
        turns = self._session.state.turns
        try:
            if line is None or self._handle(line):
                self._let_bot_move()
                self._report()
        except BackendError as error:
            self._show(f"Carrying on with the embedded model: {error}")
            self._session = self._services.open(self._session.info.id)
            self._attempt(line if self._session.state.turns == turns else None)
        except ParleyError as error:
            self._show(str(error))

    def _let_bot_move(self) -> None:
        session = self._session
        if (turn := practice.bot_turn(session)) and session.info.bot:
            manner = session.info.bot.tactics.manner
            session.add(phrased(session.models, session.view.terms, session.state, turn, manner))

    def _handle(self, line: str) -> bool:
        session = self._session
        if line == "/undo":
            session.undo()
            self._shown = len(session.entries)
            self._show("Taken back.")
        elif line.startswith("/prepare"):
            session.revise(
                session.game.with_side(session.view.seat, preparation=_preparation(line))
            )
            self._show("Noted for the debrief.")
            return False
        elif (turn := self._turn(line)) is None:
            self._show(HELP)
            return False
        elif self._confirmed(preview := session.preview(turn)):
            sending.send(session, preview)
        return True

    def _turn(self, line: str) -> Turn | None:
        view, bot = self._session.view, self._session.info.bot
        if not line.startswith("/"):
            return validate(Turn, {"by": view.seat, "text": line}, "your message")
        if line in ("/accept", "/walk"):
            return wording_of(
                view.terms, view.seat, "accept" if line == "/accept" else "quit", None
            )
        moves = self._session.outlook().suggestions if bot and bot.hints else []
        return next(
            (move.as_turn(view) for n, move in enumerate(moves, 1) if line == f"/{n}"), None
        )

    def _confirmed(self, preview: Preview) -> bool:
        question = sending.question(self._session, preview)
        if question is None:
            return True
        self._show(f"{question} (yes or no)")
        answer = self._next() or "no"
        if answer.lower() in ("y", "yes"):
            return True
        self._held = None if answer.lower() in ("n", "no") else answer
        self._show("Not sent.")
        return False

    def _report(self) -> None:
        snapshot = Snapshot.of(self._session)
        view, lines = snapshot.view, [""]
        for entry in snapshot.entries[self._shown :]:
            lines.append(f"{snapshot.speaker(entry.turn.by)}: {entry.turn.text or ''}")
            if entry.move and (entry.move.act or entry.turn.by == view.seat):
                lines.append(f"  ({reading(view.terms, entry.move, view.seat)})")
        self._shown = len(snapshot.entries)
        if snapshot.state.status != "open":
            lines += phrases.outcome(snapshot)
        else:
            lines += [*_hints(snapshot)] * snapshot.hints + [
                f"Your move ({phrases.clock(snapshot)})."
            ]
        self._show("\n".join(lines))


def _hints(snapshot: Snapshot) -> Iterator[str]:
    view, outlook = snapshot.view, snapshot.outlook
    if outlook.top_priority:
        chances = sorted(outlook.top_priority.items(), key=lambda pair: -pair[1])
        yield f"Their top priority: {', '.join(f'{name} {percent(p)}' for name, p in chances)}."
    if limit := phrases.limit(snapshot):
        yield f"Estimate, {limit}."
    if moved_by := phrases.moved_by(snapshot, 60):
        yield f"Belief {moved_by}"
    if coming := phrases.next_offer(view, outlook.next_offer):
        yield f"Their next offer: {'; '.join(coming)}."
    for number, move in enumerate(outlook.suggestions, 1):
        yield f"/{number} {', '.join(filter(None, phrases.suggestion(view, move)))} - {move.reason}"
        yield from (
            f"   or, worth the same: {summary(view.terms, o, view.seat)}" for o in move.equivalents
        )


def _preparation(line: str) -> Preparation:
    try:
        target, walk_away, opening = map(typed_number, line.split()[1:])
    except ValueError:
        raise InputError("Give three figures: /prepare TARGET WALK-AWAY OPENING") from None
    return Preparation(target=target, walk_away=walk_away, opening=opening)
