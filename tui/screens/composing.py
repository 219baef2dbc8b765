"""Writing a turn: the forecast that follows the draft, suggested drafts, copying and sending."""

from asyncio import sleep
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from engine import sending
from engine.drafts import Size, draft
from engine.errors import InputError, ParleyError
from engine.game import Turn, validate
from engine.outlook import Outlook
from engine.session import Preview
from engine.wording import percent, reading
from tui import phrases
from tui.clipboard import copied_here
from tui.dialogs.confirm import Confirm
from tui.screens.live import LiveScreen
from tui.widgets.chat import Chat
from tui.widgets.composer import Composer
from tui.widgets.panels import SidePanel
from tui.widgets.text import muted, plain

# A pause this long in the typing saves the draft.
SAVE_AFTER = 0.3
UNCONFIRMED = (
    "Asked your terminal to copy it, but cannot tell whether it did. If pasting gives nothing, "
    "it did not: hold Shift (Fn on a Mac) and select the text with the mouse."
)


class ComposingScreen(LiveScreen):
    AUTO_FOCUS = "Composer"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f4", "suggest", "Draft", key_display="F4"),
        Binding("ctrl+t", "switch_speaker", "Who"),
        Binding("ctrl+o", "copy", "Copy"),
    ]

    def __init__(self, session_id: str) -> None:
        super().__init__(session_id)
        self.theirs = False
        # A move from the editor or the advice holds for as long as its words are untouched.
        self._pinned: Turn | None = None
        self._suggested = -1
        self._saved: dict[str, object] | None = None

    def below_chat(self) -> ComposeResult:
        self.composer = Composer()
        yield self.composer
        yield Static(id="reads")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("switch_speaker", "copy"):
            return self.snapshot is not None and not self.practising
        if action == "suggest":
            return self.snapshot is not None and self.snapshot.hints
        return super().check_action(action, parameters)

    async def opened(self) -> None:
        saved = await self.parley.engine(self.parley.services.store.draft, self.session_id)
        self._saved = {"text": "", "theirs": False} | saved
        if saved.get("text"):
            self._give_back(saved["text"], saved["theirs"])

    def redrawn(self) -> None:
        self._suggested = -1
        self._label_composer()
        self.on_text_area_changed()

    def seat(self, theirs: bool) -> int:
        return self.current.view.other if theirs else self.current.view.seat

    def pin(self, turn: Turn) -> None:
        self._pinned, self.theirs = turn, turn.by != self.seat(False)
        self.composer.put(turn.text or "")
        self._label_composer()

    def pin_as_draft(self, move: Turn) -> None:
        """Put a move of mine in the box, in the tone and size that I chose."""
        snapshot, settings = self.current, self.parley.services.settings
        tone = settings.one_of("tone")
        size: Size = "chat" if self.practising else settings.one_of("size")
        to = snapshot.view.theirs.agent
        self.pin(turn := draft(snapshot.view.terms, snapshot.state, move, tone, size, to))
        if size == "chat":
            self.start(self._polish, turn, tone, latest=True)

    async def _polish(self, turn: Turn, tone: str) -> None:
        polished = await self.reworded(turn, tone, for_user=True)
        # The user's own edits come first.
        if polished != turn and self._pinned is turn and self.composer.text == turn.text:
            self.pin(polished)

    def _label_composer(self) -> None:
        who = self.current.speaker(self.seat(self.theirs))
        self.composer.border_title = plain(f"{who} wrote" if self.theirs else "Your message")
        self.composer.set_class(self.theirs, "theirs")
        over = self.practising and self.current.state.status != "open"
        self.composer.placeholder = "Game over. Ctrl+R reviews it; Esc goes back." if over else ""

    async def _preview(self, text: str, theirs: bool) -> Preview:
        by, pinned = self.seat(theirs), self._pinned
        turn = pinned if pinned and (pinned.text, pinned.by) == (text, by) else None
        turn = turn or validate(Turn, {"by": by, "text": text}, "The message")
        return await self.parley.engine(self.session.preview, turn)

    def on_text_area_changed(self) -> None:
        if self.snapshot:
            self.start(self._follow_draft, latest=True)

    async def _follow_draft(self) -> None:
        text, snapshot = self.composer.text.strip(), self.current
        preview = await self._preview(text, self.theirs) if text else None
        self._show_reading(preview, preview.outlook if preview else None)
        extras = self.parley.background.extras
        if (self._saved and self._saved != self._unsent) or (extras and extras.refines):
            await sleep(SAVE_AFTER)
            await self.parley.engine(self._save_draft, self._unsent)
        if preview and preview.outlook.accept is not None and extras and extras.refines:
            turn = preview.turn
            refined = await self.parley.background.run(
                lambda e: self.refiner.preview(e, snapshot, turn)
            )
            self._show_reading(preview, refined or preview.outlook)

    @property
    def _unsent(self) -> dict[str, object]:
        return {"text": self.composer.text, "theirs": self.theirs and bool(self.composer.text)}

    def _save_draft(self, unsent: dict[str, object]) -> None:
        if self._saved and self._saved != unsent:
            self.parley.services.store.save_draft(self.session_id, unsent)
            self._saved = unsent

    def on_unmount(self) -> None:
        self.parley.finish(self._save_draft, self._unsent)

    def _show_reading(self, preview: Preview | None, outlook: Outlook | None) -> None:
        snapshot, line, forecast = self.current, muted(""), None
        if preview and outlook:
            view, move = snapshot.view, preview.move
            notes = [reading(view.terms, move, view.seat) + "?" * move.unsure]
            notes += [phrases.worth(view, preview.value)] * (preview.value is not None)
            if move.act == "offer" and outlook.accept is not None and snapshot.hints:
                forecast = outlook
                notes.append(f"{percent(outlook.accept)} accept")
            line = muted("reads as ") + plain(" · ".join(notes))
        self.query_one("#reads", Static).update(line)
        self.query_one(SidePanel).forecast(snapshot, forecast)

    def on_composer_submitted(self, event: Composer.Submitted) -> None:
        self.start(self._send, event.text, self.theirs)
        if self.snapshot and not self.practising:
            self.action_switch_speaker()

    async def _send(self, text: str, theirs: bool) -> None:
        async with self.turn_taking:
            before = self.snapshot.state.turns if self.snapshot else 0
            try:
                if self.snapshot is None:
                    raise ParleyError("This session could not be opened.")
                preview = await self._preview(text, theirs)
                question = await self.parley.engine(sending.question, self.session, preview)
                if question is None or await self.app.push_screen_wait(Confirm(question)):
                    self.query_one(Chat).scroll_end(animate=False, immediate=True)
                    await self.apply(lambda: sending.send(self.session, preview))
            finally:
                sent = self.snapshot.entries[before : before + 1] if self.snapshot else []
                if self.is_attached and (not sent or sent[0].turn.text not in (text, None)):
                    self._give_back(text, theirs)

    def _give_back(self, text: str, theirs: bool) -> None:
        """A message that was not sent returns to the box."""
        self.composer.put(f"{text} {self.composer.text}".strip())
        if theirs != self.theirs and self.snapshot:
            self.action_switch_speaker()

    def action_switch_speaker(self) -> None:
        self.theirs = not self.theirs
        self._label_composer()
        self.on_text_area_changed()

    def action_suggest(self) -> None:
        moves = phrases.draftable(self.current.outlook.suggestions)
        if moves:
            self._suggested = (self._suggested + 1) % len(moves)
            self.pin_as_draft(moves[self._suggested].as_turn(self.current.view))

    def action_copy(self) -> None:
        self.start(self._copy)

    async def _copy(self) -> None:
        """The draft, or else my last message."""
        text = "" if self.theirs else self.composer.text.strip()
        if text:
            warning = await self.parley.engine(
                sending.warning, self.session, await self._preview(text, False)
            )
            if warning and not await self.app.push_screen_wait(
                Confirm(f"{warning} Copy it anyway?")
            ):
                return
        mine = (t.words for t in reversed(self.current.turns) if t.by == self.seat(False))
        if not (text := text or next(filter(None, mine), "")):
            raise InputError("There is nothing of yours to copy yet. F4 writes a draft.")
        self.app.copy_to_clipboard(text)
        if await self.parley.engine(copied_here, text):
            self.notify(
                "Copied. Enter logs it as sent."
                if self.composer.text
                else "Copied your last message."
            )
        else:
            self.notify(UNCONFIRMED, severity="warning", timeout=10)
