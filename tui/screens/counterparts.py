"""Each counterpart's profile."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Footer, OptionList, Static

from engine.rehearsal import branch
from profiles import finding, upkeep
from profiles.briefing import briefing_on
from tui.dialogs.ask import Ask
from tui.dialogs.confirm import Confirm
from tui.safe import one_line
from tui.screens.base import BaseScreen
from tui.screens.sessions import SessionsScreen
from tui.widgets.form import text_field, text_in
from tui.widgets.text import plain, stacked

LISTED = 200
NOBODY = "Nobody found. Practise a game, or name someone in Assist."


class CounterpartsScreen(BaseScreen):
    GUIDE = """\
A profile is built from the public moves in your finished and imported talks with someone.

Enter     list those talks
/         find someone
R         rename them; another's name merges the two
N         write a note on them
T         rehearse against a stand-in for them
Delete    remove them and every talk with them from the file"""
    AUTO_FOCUS = "#people"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search", "Find"),
        Binding("r", "do('rename')", "Rename/merge"),
        Binding("n", "do('annotate')", "Note"),
        Binding("t", "do('rehearse')", "Rehearse"),
        Binding("delete,backspace", "do('delete')", "Delete", key_display="Del"),
    ]
    _names: tuple[str, ...] = ()

    def compose(self) -> ComposeResult:
        yield Static("Counterparts: Enter lists your talks with one", classes="title")
        with Horizontal():
            with Vertical(id="finder"):
                yield text_field("search", hint="/ finds a name")
                yield OptionList(id="people")
            with VerticalScroll(id="profile"):
                yield Static()
        yield Footer(compact=True)

    def on_screen_resume(self) -> None:
        self.start(self._load, latest=True)

    def on_input_changed(self) -> None:
        self.on_screen_resume()

    def on_input_submitted(self) -> None:
        self.query_one(OptionList).focus()

    async def _load(self) -> None:
        services, search, options = (
            self.parley.services,
            text_in(self, "search"),
            self.query_one(OptionList),
        )
        people = await self.parley.engine(
            lambda: finding.counterparts(services.store, search, LISTED)
        )
        kept, self._names = self._chosen, tuple(person.name for person in people)
        options.set_options(
            plain(f"{one_line(person.name, 18)} ({person.talks})") for person in people
        )
        options.highlighted = next((n for n, name in enumerate(self._names) if name in kept), 0)
        self.on_option_list_option_highlighted()

    @property
    def _chosen(self) -> tuple[str, ...]:
        return self._names[self.query_one(OptionList).highlighted or 0 :][:1]

    def on_option_list_option_highlighted(self) -> None:
        self.start(self._brief, latest=True)

    async def _brief(self) -> None:
        services, page = self.parley.services, stacked([NOBODY])
        for name in self._chosen:
            lines = await self.parley.engine(
                lambda name=name: briefing_on(services.store, lambda: services.models, name)
            )
            page = stacked([plain(name, "bold"), "", *lines])
        self.query_one("#profile Static", Static).update(page)

    def on_option_list_option_selected(self) -> None:
        self.app.push_screen(SessionsScreen(*self._chosen))

    async def _rename(self) -> None:
        store = self.parley.services.store
        for name in self._chosen:
            if not (
                answer := await self.app.push_screen_wait(Ask("Rename or merge", {"Name": name}))
            ):
                return
            taken = await self.parley.engine(
                finding.sessions, store, "", {"counterpart": answer[0]}, 1
            )
            merging = answer[0] and taken and answer[0].lower() != name.lower()
            if not merging or await self.app.push_screen_wait(
                Confirm(f"Merge {name} into {answer[0]}?")
            ):
                await self.parley.engine(upkeep.rename_counterpart, store, name, answer[0])
                self.on_screen_resume()

    async def _annotate(self) -> None:
        store = self.parley.services.store
        for name in self._chosen:
            note = await self.parley.engine(finding.note, store, name)
            if answer := await self.app.push_screen_wait(Ask(one_line(name, 40), {"Note": note})):
                await self.parley.engine(upkeep.annotate, store, name, answer[0])
                self.on_screen_resume()

    async def _rehearse(self) -> None:
        services = self.parley.services
        for name in self._chosen:
            talks = await self.parley.engine(
                finding.sessions, services.store, "", {"counterpart": name}, 20
            )
            latest = next((info for info in talks if info.kind != "rehearsal"), talks[0]).id
            session = await self.parley.engine(
                lambda latest=latest: branch(services.open(latest), 0)
            )
            self.parley.open_session(session.info.id)

    async def _delete(self) -> None:
        for name in self._chosen:
            if await self.app.push_screen_wait(
                Confirm(f"Delete {name} and every talk with them, for good?")
            ):
                await self.parley.engine(
                    upkeep.delete_counterpart, self.parley.services.store, name
                )
                self.on_screen_resume()
