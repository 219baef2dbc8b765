"""Steps through a saved session."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from engine.wording import reading
from tui.screens.session import SessionScreen
from tui.snapshot import Snapshot
from tui.widgets.chat import Bubble, Chat
from tui.widgets.text import muted, plain, stacked

FAR = 10**9


class ReviewScreen(SessionScreen):
    GUIDE = """\
Left and Right step through the turns; Home and End jump. A click goes back to that message.

The panels show the beliefs, forecasts and advice as they stood after that turn, and the line \
under the chat shows what really happened next."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Earlier", priority=True),
        Binding("right", "step(1)", "Later", priority=True),
        Binding("home", f"step(-{FAR})", "First", show=False, priority=True),
        Binding("end", f"step({FAR})", "Last", priority=True),
        Binding("c", "resume", "Continue"),
    ]
    _turns = 1

    def below_chat(self) -> ComposeResult:
        yield Static(id="reads")

    def on_mount(self) -> None:
        self.action_step(0)

    def action_step(self, by: int) -> None:
        self.start(self._step, by)

    def on_bubble_chosen(self, event: Bubble.Chosen) -> None:
        self.action_step(event.index + 1 - self._turns)

    async def _step(self, by: int) -> None:
        async with self.turn_taking:
            if not hasattr(self, "session"):
                self.session = await self.parley.engine(self.parley.services.open, self.session_id)
            entries = self.session.entries
            self._turns = min(max(self._turns + by, 0), len(entries))
            snapshot = await self.parley.engine(Snapshot.of, self.session, self._turns)
            await self.show(snapshot)
            self.query_one(Chat).to_end()
            lines = [muted(f"After turn {self._turns} of {len(entries)}")]
            for entry in entries[self._turns : self._turns + 1]:
                move = (
                    reading(snapshot.view.terms, entry.move, snapshot.view.seat)
                    if entry.move
                    else ""
                )
                lines.append(plain(f"Next, {snapshot.speaker(entry.turn.by)}: {move}"))
            self.query_one("#reads", Static).update(stacked(lines))

    def action_resume(self) -> None:
        self.parley.open_session(self.session_id, replace=True)
