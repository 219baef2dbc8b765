"""The app's shell: themes, help, and the one thread on which sessions and models run."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ClassVar, TypeVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.worker import Worker, WorkerFailed, WorkerState

from engine.errors import ParleyError
from tui.dialogs.help import HelpDialog
from tui.safe import harmless
from tui.screens.home import HomeScreen
from tui.settings import Settings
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

    def __init__(self, services: Services, session_id: str | None = None) -> None:
        super().__init__()
        self.services = services
        self.settings = Settings(services.folder)
        self._first_session = session_id
        self._engine = ThreadPoolExecutor(1, "engine")

    def on_mount(self) -> None:
        self.theme = LIGHT if self.settings.get("theme") == "light" else DARK
        self.push_screen(HomeScreen())
        if self._first_session:
            self.open_session(self._first_session)

    def on_unmount(self) -> None:
        self._engine.shutdown(wait=False, cancel_futures=True)

    async def engine(self, job: Callable[..., T], *arguments: Any) -> T:
        """Run store or model work off the interface's thread, one job at a time."""
        return await asyncio.wrap_future(self._engine.submit(partial(job, *arguments)))

    def open_session(self, session_id: str, *, replace: bool = False) -> None:
        from tui.screens.negotiation import NegotiationScreen

        screen = NegotiationScreen(session_id)
        self.switch_screen(screen) if replace else self.push_screen(screen)

    def report_failure(self, event: Worker.StateChanged) -> None:
        """Every screen's workers end here: a user's mistake is shown, and a bug is raised."""
        error = event.worker.error
        if event.state is WorkerState.ERROR and error:
            if not isinstance(error, ParleyError):
                raise WorkerFailed(error) from error
            self.notify(harmless(str(error)), severity="error", markup=False, timeout=8)

    def action_help(self) -> None:
        if not isinstance(self.screen, HelpDialog):
            self.push_screen(HelpDialog(getattr(self.screen, "GUIDE", "")))

    def action_switch_theme(self) -> None:
        self.theme = DARK if self.theme == LIGHT else LIGHT
        try:
            self.settings.set("theme", "light" if self.theme == LIGHT else "dark")
        except ParleyError as error:
            self.notify(str(error), severity="warning", markup=False)
