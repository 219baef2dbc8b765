"""A screen that shows one session: the chat beside the live figures."""

from asyncio import Lock
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Footer, Static

from engine.session import Session
from tui import phrases
from tui.safe import one_line
from tui.screens.base import BaseScreen
from tui.snapshot import Snapshot
from tui.widgets.chat import Chat
from tui.widgets.panels import SidePanel
from tui.widgets.text import plain


class SessionScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f5", "next_panel", "Panel", key_display="F5"),
        Binding("pageup", "scroll_chat(-1)", show=False, priority=True),
        Binding("pagedown", "scroll_chat(1)", show=False, priority=True),
    ]
    # Only the engine's thread may use the session; the screen draws from the snapshot.
    session: Session
    snapshot: Snapshot | None = None

    def __init__(self, session_id: str) -> None:
        super().__init__()
        self.session_id = session_id
        # Changes are made and drawn one at a time, in the order asked.
        self.turn_taking = Lock()

    @property
    def current(self) -> Snapshot:
        """The snapshot, for actions that are offered only once there is one."""
        assert self.snapshot
        return self.snapshot

    def below_chat(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        with Horizontal(classes="title"):
            yield Static("Loading…", id="about")
            yield Static(id="status")
        with Horizontal():
            with Vertical(id="talk"):
                yield Chat()
                yield from self.below_chat()
            yield SidePanel()
        yield Footer(compact=True)

    async def show(self, snapshot: Snapshot, opening: str = "") -> None:
        first, self.snapshot = self.snapshot is None, snapshot
        who = snapshot.speaker(snapshot.view.other)
        talks = f" ({phrases.basis(snapshot)})" * bool(snapshot.profile.records)
        self.query_one("#about", Static).update(
            plain(one_line(f"{snapshot.info.title} · {who}{talks}"))
        )
        SessionScreen.backend_changed(self)
        self.query_one(SidePanel).show(snapshot)
        if first:
            self.refresh_bindings()
        await self.query_one(Chat).show(snapshot, opening)

    def backend_changed(self) -> None:
        if self.snapshot:
            status = f"{phrases.clock(self.snapshot)} · {self.parley.background.label}"
            self.query_one("#status", Static).update(plain(one_line(status)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "next_panel" or self.has_class("-narrow") or self.has_class("-short")

    def on_resize(self) -> None:
        self.call_after_refresh(self.refresh_bindings)

    def action_next_panel(self) -> None:
        self.query_one(SidePanel).next_tab()

    def action_scroll_chat(self, direction: int) -> None:
        chat = self.query_one(Chat)
        chat.action_page_up() if direction < 0 else chat.action_page_down()
