"""Each counterpart's profile."""

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Footer, OptionList, Static

from engine.session import load_profile
from profiles.briefing import briefing
from tui.safe import one_line
from tui.screens.base import BaseScreen
from tui.screens.sessions import SessionsScreen
from tui.widgets.text import plain, stacked


class CounterpartsScreen(BaseScreen):
    GUIDE = """\
A profile is built from the public moves in your finished and imported talks with someone.
Enter lists those talks."""

    def compose(self) -> ComposeResult:
        yield Static("Counterparts: Enter lists your talks with one", classes="title")
        with Horizontal():
            yield OptionList(id="people")
            with VerticalScroll(id="profile"):
                yield Static("Nobody yet. Practise a game, or name someone in Assist.")
        yield Footer()

    def on_mount(self) -> None:
        self.start(self._load)

    async def _load(self) -> None:
        self._people = await self.parley.engine(lambda: self.parley.services.store.counterparts())
        options = self.query_one(OptionList)
        options.add_options(
            plain(f"{one_line(person.name, 18)} ({person.talks})") for person in self._people
        )
        options.action_first()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.start(self._brief, self._people[event.option_index].name, latest=True)

    async def _brief(self, name: str) -> None:
        services = self.parley.services
        lines = await self.parley.engine(
            lambda: briefing(load_profile(services.store, services.models, name))
        )
        self.query_one("#profile Static", Static).update(stacked([plain(name, "bold"), "", *lines]))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.app.push_screen(SessionsScreen(self._people[event.option_index].name))
