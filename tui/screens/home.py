"""The first screen."""

from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Footer, OptionList, Static
from textual.widgets.option_list import Option

from tui.safe import one_line
from tui.screens.base import BaseScreen
from tui.widgets.text import muted, plain, stacked

if TYPE_CHECKING:
    from engine.storage import SessionInfo

# Screens are imported when chosen, so that this one opens quickly.
DOORS = {
    "Practise": ("Negotiate with a bot whose values are hidden", "practice_setup", "PracticeSetup"),
    "Assist": ("Get advice in a real negotiation", "assist_setup", "AssistSetup"),
    "Review": ("Replay, continue or import a session", "sessions", "SessionsScreen"),
    "Counterparts": ("See what you know about each of them", "counterparts", "CounterpartsScreen"),
}


class HomeScreen(BaseScreen):
    GUIDE = """\
Practise      Play a bot. Its values are revealed at the end.
Assist        Paste what they wrote, and copy your reply. Parley never sends anything.
Review        Go through a saved session with the beliefs as they stood then.
Counterparts  How each person or bot has behaved with you.

Choose with the arrow keys and Enter, the first letter, or the mouse."""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(name[0].lower(), f"enter('{name}')", name) for name in DOORS),
        Binding("escape", "back", show=False),
        Binding("q", "app.quit", "Quit"),
    ]

    def compose(self) -> ComposeResult:
        with Vertical(id="home"):
            yield Static("Parley", id="name")
            yield Static("See what they want, what they will do, and your best move.", id="motto")
            doors = (Option(stacked([plain(n, "bold"), plain(d[0])]), n) for n, d in DOORS.items())
            yield OptionList(*doors)
        yield Footer()

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self.start, self._offer_to_continue, latest=True)

    async def _offer_to_continue(self) -> None:
        services, options = self.parley.services, self.query_one(OptionList)

        def latest() -> list["SessionInfo"]:
            from profiles import finding

            return finding.sessions(services.store, limit=1)

        recent = await self.parley.engine(latest)
        while options.option_count > len(DOORS):
            options.remove_option_at_index(len(DOORS))
        for info in recent:
            if info.status == "open" and info.kind != "imported":
                about = one_line(" · ".join(filter(None, (info.title, info.counterpart))), 50)
                options.add_option(
                    Option(stacked([plain("Continue", "bold"), muted(about)]), f"#{info.id}")
                )
        # By the time the user has chosen, the models are ready.
        await self.parley.engine(lambda: services.models)
        await self.parley.engine(import_module, "tui.screens.negotiation")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_enter(event.option.id or "")

    def action_enter(self, name: str) -> None:
        if name.startswith("#"):
            self.parley.open_session(name[1:])
        else:
            _, module, screen = DOORS[name]
            self.app.push_screen(getattr(import_module(f"tui.screens.{module}"), screen)())

    def action_back(self) -> None:
        """There is nothing behind the home screen."""
