"""Steps through a saved session, audits it, and branches from it."""

from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from engine.advisor import Advisor
from engine.errors import InputError
from engine.rehearsal import branch
from engine.review.audit import verdict
from engine.review.charts import charts_of
from engine.review.debrief import Debrief, debrief_of, describe, stated_belief
from engine.review.result import result_of
from engine.wording import reading
from profiles.reports.sharing import save_export
from tui.dialogs.export import ExportDialog
from tui.dialogs.learned import LearnedDialog
from tui.dialogs.menu import Menu
from tui.screens.report import ReportScreen
from tui.screens.session import SessionScreen
from tui.snapshot import Snapshot
from tui.widgets.chat import Bubble, Chat
from tui.widgets.text import muted, plain, stacked

FAR = 10**9


class ReviewScreen(SessionScreen):
    GUIDE = """\
Left and Right step through the turns; Home and End jump. A click goes back to that message.

The panels show the beliefs, forecasts and advice as they stood after that turn. The lines under \
the chat show what really happened next, and what a better move would have gained.

D   the debrief: result, costly turns and feedback
G   charts
S   suppose that they care most about something, and see the advice change
T   try again from here, against the bot or a stand-in for them
L   enter what you later learned of their values
X   export a page, Markdown, CSV or the corpus format
C   continue the session"""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Step", key_display="←→", priority=True),
        Binding("right", "step(1)", show=False, priority=True),
        Binding("home", f"step(-{FAR})", show=False, priority=True),
        Binding("end", f"step({FAR})", show=False, priority=True),
        Binding("d", "do('debrief')", "Debrief"),
        Binding("g", "do('charts')", "Charts"),
        Binding("t", "do('try_again')", "Retry"),
        Binding("x", "do('export')", "Export"),
        Binding("s", "do('suppose')", show=False),
        Binding("l", "do('learned')", show=False),
        Binding("c", "resume", show=False),
    ]
    _turns = 1
    _supposed: str | None = None

    def below_chat(self) -> ComposeResult:
        yield Static(id="reads", classes="-review")

    def on_mount(self) -> None:
        self.action_step(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return (
            self.snapshot is not None
            if action == "do"
            else super().check_action(action, parameters)
        )

    def action_step(self, by: int) -> None:
        self.start(self._step, by)

    def on_bubble_chosen(self, event: Bubble.Chosen) -> None:
        self.action_step(event.index + 1 - self._turns)

    async def _step(self, by: int) -> None:
        async with self.turn_taking:
            if not hasattr(self, "session"):
                self.session = await self.parley.engine(self.parley.services.open, self.session_id)
            self._turns = min(max(self._turns + by, 0), len(self.session.entries))
            snapshot, lines = await self.parley.engine(self._look)
            await self.show(snapshot)
            self.query_one(Chat).to_end()
            self.query_one("#reads", Static).update(stacked(lines))

    def _look(self) -> tuple[Snapshot, list[Content]]:
        session, turns = self.session, self._turns
        snapshot, view, entries = Snapshot.of(session, turns), session.view, session.entries
        heading = f"After turn {turns} of {len(entries)}"
        if self._supposed:
            advisor = Advisor(view, session.models, session.profile, supposing=self._supposed)
            position = advisor.reconsidered(session.positions[turns])
            snapshot = replace(snapshot, outlook=advisor.outlook(position, advice=True))
            heading += f", supposing {self._supposed} comes first for them"
        words = entries[turns - 1].turn.words if turns else None
        tactics = session.models.reader.tactics(view.terms, words) if words else []
        lines = [muted(" · ".join([heading, *tactics]))]
        if turns and (stated := stated_belief(entries[turns - 1].turn)):
            lines.append(plain(stated))
        for entry in entries[turns : turns + 1]:
            move = reading(view.terms, entry.move, view.seat) if entry.move else ""
            lines.append(plain(f"Next, {snapshot.speaker(entry.turn.by)}: {move}"))
            if judged := verdict(session, turns):
                mark, style = ("? ", "$text-warning") if judged.cost else ("", "")
                lines.append(plain(f"{mark}That was {describe(view, judged)}", style))
        return snapshot, lines

    async def _debrief(self) -> None:
        debrief = await self.parley.engine(lambda: debrief_of(self.session, private=True))
        await self.app.push_screen(ReportScreen(f"Debrief: {debrief.title}", _as_lines(debrief)))

    async def _charts(self) -> None:
        charts = await self.parley.engine(lambda: charts_of(self.session, result_of(self.session)))
        lines = ["There is nothing to chart yet."] * (not charts)
        await self.app.push_screen(
            ReportScreen(f"Charts: {self.current.info.title}", lines, charts)
        )

    async def _suppose(self) -> None:
        names = self.current.view.terms.names
        if len(names) < 2:
            raise InputError("With one issue there is no priority to suppose.")
        labels = {name: name for name in names} | {"\n": "Suppose nothing"}
        if chosen := await self.app.push_screen_wait(Menu("Suppose they care most about", labels)):
            self._supposed = chosen.strip("\n") or None
            await self._step(0)

    async def _try_again(self) -> None:
        session = await self.parley.engine(branch, self.session, self._turns)
        self.parley.open_session(session.info.id)

    async def _learned(self) -> None:
        if self.current.info.bot:
            raise InputError("A bot's values are revealed when the game ends.")
        if game := await self.app.push_screen_wait(LearnedDialog(self.session.game)):
            await self.parley.engine(self.session.revise, game)
            await self._step(0)

    async def _export(self) -> None:
        if choice := await self.app.push_screen_wait(ExportDialog(self.session_id)):
            path = Path(choice.path).expanduser().absolute()
            await self.parley.engine(
                save_export, self.session, self.parley.services.store, path, choice.private
            )
            self.parley.tell(f"Saved as {path}")

    def action_resume(self) -> None:
        self.parley.open_session(self.session_id, replace=True)


def _as_lines(debrief: Debrief) -> list[Content | str]:
    lines: list[Content | str] = []
    for heading, section in debrief.sections.items():
        lines += [plain(heading, "bold $text-primary"), *section, ""]
    for point in debrief.points:
        lines += [
            plain(f"{point.kind.capitalize()} (turn {point.turn + 1})", "bold $text-accent"),
            muted(f"\u201c{point.quote[:400]}\u201d"),
            point.comment,
            plain("Try: ", "bold") + plain(point.rewrite[:400]),
            "",
        ]
    return lines
