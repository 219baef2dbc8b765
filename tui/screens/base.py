"""What every screen shares."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, ClassVar, cast

from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.worker import Worker

if TYPE_CHECKING:
    from tui.app import ParleyApp


class BaseScreen(Screen[None]):
    # Shown by the help key.
    GUIDE: ClassVar[str] = ""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Back", key_display="Esc")]
    HORIZONTAL_BREAKPOINTS = [(0, "-tiny"), (60, "-narrow"), (100, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012

    @property
    def parley(self) -> "ParleyApp":
        return cast("ParleyApp", self.app)

    def start(
        self, job: Callable[..., Awaitable[object]], *arguments: object, latest: bool = False
    ) -> None:
        """Run `job` in the background. With `latest`, an unfinished run of it is dropped."""
        work = partial(job, *arguments)
        self.run_worker(work, group=job.__name__, exclusive=latest, exit_on_error=False)

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        self.parley.report_failure(event)

    def backend_changed(self) -> None:
        """Called when an optional model has loaded or failed."""

    def action_do(self, job: str) -> None:
        """Start the coroutine method named `_job`, so that it can wait for a window."""
        self.start(getattr(self, f"_{job}"))

    def action_search(self) -> None:
        self.query_one("#search").focus()

    def action_back(self) -> None:
        self.app.pop_screen()
