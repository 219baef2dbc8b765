"""The screen on which a negotiation is conducted."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from engine import practice, sending
from engine.errors import ParleyError
from engine.game import Turn, validate
from engine.wording import reading, wording_of
from tui import phrases
from tui.dialogs.beliefs import BeliefsDialog
from tui.dialogs.confirm import Confirm
from tui.dialogs.move import MoveDialog
from tui.screens.session import SessionScreen
from tui.snapshot import Snapshot
from tui.widgets.chat import Bubble, Chat
from tui.widgets.composer import Composer
from tui.widgets.panels import SidePanel
from tui.widgets.text import muted, plain

OPENINGS = {
    True: "Type an offer in your own words and press Enter, or press F4 for a suggestion.",
    False: "Paste their message or write yours; Ctrl+T switches between them and you.",
}


class NegotiationScreen(SessionScreen):
    GUIDE = """\
Write as you would to a person. The line under the box shows how it reads.

Enter     send (Ctrl+J for a new line)
F2        correct how the last message was read, or click any message
F3        set an offer term by term, accept, or walk away
F4        put a suggested move in the box; again for the next
F5        next panel, on a small terminal
F8        add a hunch, other words for an issue, or your values
Ctrl+T    switch between their message and yours (Assist)
PgUp/Dn   scroll the chat

Ranges hold the truth about 8 times in 10. Chances rest on real negotiations, on this talk so \
far, and on your earlier talks with them."""
    AUTO_FOCUS = "Composer"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+t", "switch_speaker", "Who"),
        Binding("f2", "correct", "Correct", key_display="F2"),
        Binding("f3", "edit_move", "Offer", key_display="F3"),
        Binding("f4", "suggest", "Suggest", key_display="F4"),
        Binding("f8", "beliefs", "Hunch", key_display="F8"),
    ]

    def __init__(self, session_id: str) -> None:
        super().__init__(session_id)
        self._theirs = False
        # A move from the editor or the advice holds for as long as its words are untouched.
        self._pinned: Turn | None = None
        self._suggested = -1

    def below_chat(self) -> ComposeResult:
        yield Composer()
        yield Static(id="reads")

    @property
    def _practising(self) -> bool:
        return self.snapshot is not None and self.snapshot.info.kind == "practice"

    def on_mount(self) -> None:
        def load() -> None:
            self.session = self.parley.services.open(self.session_id)
            practice.let_bot_move(self.session)

        self.start(self._change, load)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("switch_speaker", "correct", "edit_move", "suggest", "beliefs"):
            return self.snapshot is not None and not (
                action == "switch_speaker" and self._practising
            )
        return super().check_action(action, parameters)

    async def _change(self, job: Callable[[], object]) -> None:
        async with self.turn_taking:
            await self._apply(job)

    async def _apply(self, job: Callable[[], object]) -> None:
        try:
            await self.parley.engine(job)
        finally:
            # Also after a failure: the session may have been reloaded.
            if hasattr(self, "session"):
                await self._redraw()

    async def _redraw(self) -> None:
        snapshot = await self.parley.engine(Snapshot.of, self.session)
        await self.show(snapshot, OPENINGS[snapshot.info.kind == "practice"])
        self._suggested = -1
        self._label_composer()
        self.refresh_bindings()
        self.on_text_area_changed()

    def _seat(self, theirs: bool) -> int:
        assert self.snapshot
        return self.snapshot.view.other if theirs else self.snapshot.view.seat

    def _label_composer(self) -> None:
        assert self.snapshot
        composer = self.query_one(Composer)
        who = self.snapshot.speaker(self._seat(self._theirs))
        composer.border_title = plain(f"{who} wrote" if self._theirs else "Your message")
        composer.set_class(self._theirs, "theirs")
        over = self._practising and self.snapshot.state.status != "open"
        composer.placeholder = "Game over. Esc goes back; F2 corrects a misreading." if over else ""

    def _draft(self, text: str, theirs: bool) -> Turn:
        by = self._seat(theirs)
        if self._pinned and (self._pinned.text, self._pinned.by) == (text, by):
            return self._pinned
        return validate(Turn, {"by": by, "text": text}, "The message")

    def on_text_area_changed(self) -> None:
        self.start(self._follow_draft, latest=True)

    async def _follow_draft(self) -> None:
        text, snapshot = self.query_one(Composer).text.strip(), self.snapshot
        if snapshot is None:
            return
        line, forecast = muted(""), None
        if text:
            preview = await self.parley.engine(
                self.session.preview, self._draft(text, self._theirs)
            )
            view, move = snapshot.view, preview.move
            notes = [reading(view.terms, move, view.seat) + "?" * move.unsure]
            notes += [phrases.worth(view, preview.value)] * (preview.value is not None)
            if move.act == "offer" and preview.outlook.accept is not None:
                forecast = preview.outlook
                notes.append(f"{phrases.percent(preview.outlook.accept)} accept")
            line = muted("reads as ") + plain(" · ".join(notes))
        self.query_one("#reads", Static).update(line)
        self.query_one(SidePanel).forecast(snapshot, forecast)

    def on_composer_submitted(self, event: Composer.Submitted) -> None:
        self.start(self._send, event.text, self._theirs)
        if self.snapshot and not self._practising:
            self.action_switch_speaker()

    async def _send(self, text: str, theirs: bool) -> None:
        async with self.turn_taking:
            before = self.snapshot.state.turns if self.snapshot else 0
            try:
                if self.snapshot is None:
                    raise ParleyError("This session could not be opened.")
                preview = await self.parley.engine(self.session.preview, self._draft(text, theirs))
                question = await self.parley.engine(sending.question, self.session, preview)
                if question is None or await self.app.push_screen_wait(Confirm(question)):
                    self.query_one(Chat).scroll_end(animate=False, immediate=True)
                    await self._apply(lambda: sending.send(self.session, preview))
            finally:
                sent = self.snapshot.entries[before : before + 1] if self.snapshot else []
                if not sent or sent[0].turn.text not in (text, None):
                    self._give_back(text, theirs)

    def _give_back(self, text: str, theirs: bool) -> None:
        """A message that was not sent returns to the box."""
        for composer in self.query(Composer):
            composer.put(f"{text} {composer.text}".strip())
            if theirs != self._theirs:
                self.action_switch_speaker()

    def _pin(self, turn: Turn) -> None:
        self._pinned, self._theirs = turn, turn.by != self._seat(False)
        self.query_one(Composer).put(turn.text or "")
        self._label_composer()

    def action_switch_speaker(self) -> None:
        self._theirs = not self._theirs
        self._label_composer()
        self.on_text_area_changed()

    def action_suggest(self) -> None:
        assert self.snapshot
        view, moves = self.snapshot.view, self.snapshot.outlook.suggestions
        if moves:
            self._suggested = (self._suggested + 1) % len(moves)
            move = moves[self._suggested]
            self._pin(wording_of(view.terms, view.seat, move.act, move.offer))

    def action_edit_move(self) -> None:
        assert self.snapshot
        view, by = self.snapshot.view, self._seat(self._theirs)
        advised = [move.offer for move in self.snapshot.outlook.suggestions if move.offer]
        offer = self.snapshot.state.table or (advised[0] if advised else {})
        heading = "Their move" if self._theirs else "Your move"

        def chosen(turn: Turn | None) -> None:
            if turn and turn.act:
                self._pin(wording_of(view.terms, by, turn.act, turn.offer))

        self.app.push_screen(
            MoveDialog(heading, view, Turn(by=by, act="accept"), "offer", offer), chosen
        )

    def action_correct(self) -> None:
        assert self.snapshot
        entries, me = self.snapshot.entries, self.snapshot.view.seat
        mine = (
            i
            for i in reversed(range(len(entries)))
            if not self._practising or entries[i].turn.by == me
        )
        if (index := next(mine, None)) is not None:
            self._correct(index)

    def on_bubble_chosen(self, event: Bubble.Chosen) -> None:
        assert self.snapshot
        # A bot's moves are stated, so there is no reading to correct.
        if not self._practising or self.snapshot.entries[event.index].turn.by == self._seat(False):
            self._correct(event.index)

    def _correct(self, index: int) -> None:
        assert self.snapshot
        entry = self.snapshot.entries[index]
        move = entry.move or self.snapshot.state.last
        assert move

        def chosen(turn: Turn | None) -> None:
            if turn:
                self.start(self._change, lambda: sending.correct(self.session, index, turn))

        heading = f"Correct turn {index + 1}" + " (the bot will answer again)" * self._practising
        dialog = MoveDialog(
            heading, self.snapshot.view, entry.turn, move.act or "talk", move.offer or {}
        )
        self.app.push_screen(dialog, chosen)

    def action_beliefs(self) -> None:
        self.start(self._edit_beliefs)

    async def _edit_beliefs(self) -> None:
        game = await self.parley.engine(lambda: self.session.game)
        changed = await self.app.push_screen_wait(
            BeliefsDialog(game, with_values=not self._practising)
        )
        if changed and changed != game:
            await self._change(lambda: self.session.revise(changed))
