"""A session as lines of plain text, for screen readers and scripts."""

from collections.abc import Callable, Iterator

from engine import sending
from engine.errors import ParleyError
from engine.game import Turn, validate
from engine.session import Preview, Session
from engine.wording import reading, wording_of
from tui import phrases
from tui.snapshot import Snapshot

HELP = (
    "Type a message or an offer in words. Commands: /1 /2 /3 send a suggested move, "
    "/accept, /walk (walk away), /undo (take back your last turn), /quit (leave; it is saved)."
)


class PlainGame:
    def __init__(self, session: Session, lines: Iterator[str], show: Callable[[str], None]) -> None:
        self._session, self._show = session, show
        self._lines = (line.strip() for line in lines if line.strip())
        self._shown = 0
        self._held: str | None = None

    def run(self) -> None:
        snapshot = Snapshot.of(self._session)
        self._show(f"{snapshot.info.title}, against the {snapshot.speaker(snapshot.view.other)}.")
        self._show("\n".join([*phrases.briefing(snapshot), HELP]))
        self._report()
        while self._session.state.status == "open" and (line := self._next()) not in (
            None,
            "/quit",
        ):
            try:
                self._handle(line or "")
            except ParleyError as error:
                self._show(str(error))
        session = self._session.info.id
        self._show(f"Saved as {session}. To continue or correct it: parley resume {session}")

    def _next(self) -> str | None:
        line, self._held = self._held, None
        return line or next(self._lines, None)

    def _handle(self, line: str) -> None:
        session = self._session
        if line == "/undo":
            mine = [
                i for i, entry in enumerate(session.entries) if entry.turn.by == session.view.seat
            ]
            self._shown = mine[-1] if mine else self._shown
            session.rewind(self._shown)
            self._show("Taken back." if mine else "You have sent nothing yet.")
        elif (turn := self._turn(line)) is None:
            self._show(HELP)
            return
        elif self._confirmed(preview := session.preview(turn)):
            sending.send(session, preview)
        self._report()

    def _turn(self, line: str) -> Turn | None:
        view = self._session.view
        if not line.startswith("/"):
            return validate(Turn, {"by": view.seat, "text": line}, "your message")
        if line in ("/accept", "/walk"):
            return wording_of(
                view.terms, view.seat, "accept" if line == "/accept" else "quit", None
            )
        suggested = {f"/{n}": move for n, move in enumerate(self._session.outlook().suggestions, 1)}
        move = suggested.get(line)
        return wording_of(view.terms, view.seat, move.act, move.offer) if move else None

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
        view, outlook = snapshot.view, snapshot.outlook
        lines = [""]
        for entry in snapshot.entries[self._shown :]:
            lines.append(f"{snapshot.speaker(entry.turn.by)}: {entry.turn.text or ''}")
            if entry.move and (entry.move.act or entry.turn.by == view.seat):
                lines.append(f"  ({reading(view.terms, entry.move, view.seat)})")
        self._shown = len(snapshot.entries)
        if snapshot.state.status != "open":
            self._show("\n".join([*lines, *phrases.outcome(snapshot)]))
            return
        if outlook.top_priority:
            chances = sorted(outlook.top_priority.items(), key=lambda pair: -pair[1])
            tops = ", ".join(f"{name} {phrases.percent(chance)}" for name, chance in chances)
            lines.append(f"Their top priority: {tops}.")
        lines += [f"Estimate, {line}." for line in (phrases.limit(snapshot),) if line]
        lines += [f"Belief {line}" for line in (phrases.moved_by(snapshot, 60),) if line]
        if coming := phrases.next_offer(view, outlook.next_offer):
            lines.append(f"Their next offer: {'; '.join(coming)}.")
        for number, move in enumerate(outlook.suggestions, 1):
            lines.append(f"/{number} {', '.join(phrases.suggestion(view, move))}")
        self._show("\n".join([*lines, f"Your move ({phrases.clock(snapshot)})."]))
