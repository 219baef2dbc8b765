"""The app's shell: themes, help, and the one thread on which sessions and models run."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ClassVar, TypeVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.notifications import SeverityLevel
from textual.worker import Worker, WorkerFailed, WorkerState

from engine.errors import ParleyError
from tui.background import Background
from tui.dialogs.help import HelpDialog
from tui.safe import harmless
from tui.screens.base import BaseScreen
from tui.screens.home import HomeScreen
from tui.wiring import Services

T = TypeVar("T")
DARK, LIGHT = "textual-dark", "textual-light"


class ParleyApp(App[None]):
    TITLE = "Parley"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1,question_mark", "help", "Help", key_display="F1"),
        Binding("f9", "switch_theme", "Theme", show=False),
        Binding("ctrl+q", "quit", "Quit", show=False, priority=True),
    ]

    class BackendChanged(Message):
        def __init__(self, notice: str | None) -> None:
            super().__init__()
            self.notice = notice

    def __init__(self, services: Services, session_id: str | None = None) -> None:
        super().__init__()
        self.services = services
        self.background = Background(services, lambda n: self.post_message(self.BackendChanged(n)))
        self._first_session = session_id
        self._engine = ThreadPoolExecutor(1, "engine")

    def on_mount(self) -> None:
        self.theme = LIGHT if self.services.settings.one_of("theme") == "light" else DARK
        self.push_screen(HomeScreen())
        if self._first_session:
            self.open_session(self._first_session)
        self.call_after_refresh(self.run_worker, self.background.start)

    def on_unmount(self) -> None:
        self.background.stop()
        if "students" in vars(self.services):
            self.services.students.close()
        self._engine.shutdown(wait=False)

    def on_parley_app_backend_changed(self, event: BackendChanged) -> None:
        if event.notice:
            self.tell(event.notice, "warning")
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.backend_changed()

    async def engine(self, job: Callable[..., T], *arguments: Any) -> T:
        """Run store or model work off the interface's thread, one job at a time."""
        return await asyncio.wrap_future(self._engine.submit(partial(job, *arguments)))

    def finish(self, job: Callable[..., object], *arguments: Any) -> None:
        """As `engine`, for a last write that nobody waits for. It completes before Python exits."""
        self._engine.submit(job, *arguments)

    def tell(self, text: str, severity: SeverityLevel = "information") -> None:
        self.notify(harmless(text), severity=severity, markup=False, timeout=8)

    def open_session(self, session_id: str, *, replace: bool = False) -> None:
        from tui.screens.negotiation import NegotiationScreen

        self._go(NegotiationScreen(session_id), replace)

    def review_session(self, session_id: str, *, replace: bool = False) -> None:
        from tui.screens.review import ReviewScreen

        self._go(ReviewScreen(session_id), replace)

    def _go(self, screen: BaseScreen, replace: bool) -> None:
        self.switch_screen(screen) if replace else self.push_screen(screen)

    def report_failure(self, event: Worker.StateChanged) -> None:
        """Every screen's workers end here: a user's mistake is shown, and a bug is raised."""
        error = event.worker.error
        if event.state is WorkerState.ERROR and error:
            if not isinstance(error, ParleyError):
                raise WorkerFailed(error) from error
            self.tell(str(error), "error")

    def action_help(self) -> None:
        if not isinstance(self.screen, HelpDialog):
            self.push_screen(HelpDialog(getattr(self.screen, "GUIDE", "")))

    def action_switch_theme(self) -> None:
        self.theme = DARK if self.theme == LIGHT else LIGHT
        try:
            self.services.settings.set("theme", "light" if self.theme == LIGHT else "dark")
        except ParleyError as error:
            self.tell(str(error), "warning")
