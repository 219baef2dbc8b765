"""The list of saved sessions."""

from datetime import datetime
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import DataTable, Footer, Static

from engine.review.progress import progress_of
from engine.storage import SessionInfo
from profiles import finding, upkeep
from profiles.importing import import_file
from tui.dialogs.ask import Ask
from tui.dialogs.confirm import Confirm
from tui.dialogs.importing import ImportDialog
from tui.safe import one_line
from tui.screens.base import BaseScreen
from tui.screens.report import ReportScreen
from tui.widgets.form import choice_field, text_field, text_in

PAGE = 60
RECENT_GAMES = 30
OUTCOMES = {"open": "open", "agreed": "deal", "ended": "no deal"}
KINDS = ("practice", "assist", "imported", "rehearsal")


class SessionsScreen(BaseScreen):
    GUIDE = """\
Enter     review the chosen session turn by turn
/         search titles, names and messages; Tab reaches the filters
C         continue it
N         rename it
Delete    delete it for good
I         import a chat, e-mails, a spreadsheet or a corpus
P         your progress across practice games"""
    AUTO_FOCUS = "DataTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search", "Search"),
        Binding("c", "do('resume')", "Continue"),
        Binding("n", "do('rename')", "Rename"),
        Binding("delete,backspace", "do('delete')", "Delete", key_display="Del"),
        Binding("i", "do('import')", "Import"),
        Binding("p", "do('progress')", "Progress"),
    ]

    def __init__(self, counterpart: str | None = None) -> None:
        super().__init__()
        self._counterpart = counterpart
        self._found: list[SessionInfo] = []

    def compose(self) -> ComposeResult:
        yield Static("Review: choose a session and press Enter", classes="title")
        with Horizontal(classes="row", id="filters"):
            yield text_field("search", hint="/ searches every message")
            yield choice_field("kind", [("any kind", ""), *((kind, kind) for kind in KINDS)])
            yield choice_field(
                "status", [("any outcome", ""), *((v, k) for k, v in OUTCOMES.items())]
            )
        yield DataTable[Text](cursor_type="row")
        yield Static(
            "No session found. Practise a game, or press I to import one.", classes="empty"
        )
        yield Footer(compact=True)

    def on_screen_resume(self) -> None:
        self.start(self._load, max(len(self._found), PAGE), latest=True)

    def on_input_changed(self) -> None:
        self.start(self._load, PAGE, latest=True)

    def on_select_changed(self) -> None:
        self.on_input_changed()

    def on_input_submitted(self) -> None:
        self.query_one(DataTable).focus()

    async def _load(self, count: int) -> None:
        services, table, search = (
            self.parley.services,
            self.query_one(DataTable),
            text_in(self, "search"),
        )
        equal = {key: text_in(self, key) for key in ("kind", "status")} | {
            "counterpart": self._counterpart
        }
        found = await self.parley.engine(
            lambda: finding.sessions(services.store, search, equal, count)
        )
        self.query_one(".empty").display = not found
        if found == self._found:
            return
        self._found, row, width = found, table.cursor_row, max((self.size.width - 44) // 2, 12)
        with table.prevent(DataTable.RowHighlighted):
            table.clear(columns=True).add_columns(
                "Date", "Title", "With", "Kind", "Turns", "Outcome"
            )
            for info in found:
                day = datetime.fromisoformat(info.updated).astimezone().date().isoformat()
                cells = (
                    day,
                    info.title,
                    info.counterpart,
                    info.kind,
                    str(info.turns),
                    OUTCOMES[info.status],
                )
                table.add_row(*(Text(one_line(cell or "", width)) for cell in cells))
            table.move_cursor(row=row)

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        if event.cursor_row == len(self._found) - 1 and len(self._found) % PAGE == 0:
            self.start(self._load, len(self._found) + PAGE, latest=True)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.parley.review_session(self._found[event.cursor_row].id)

    @property
    def _chosen(self) -> list[SessionInfo]:
        return self._found[self.query_one(DataTable).cursor_row :][:1]

    async def _resume(self) -> None:
        for info in self._chosen:
            self.parley.open_session(info.id)

    async def _rename(self) -> None:
        for info in self._chosen:
            if answer := await self.app.push_screen_wait(Ask("Rename", {"Title": info.title})):
                await self.parley.engine(
                    upkeep.rename_session, self.parley.services.store, info.id, *answer
                )
                self.on_screen_resume()

    async def _delete(self) -> None:
        for info in self._chosen:
            if await self.app.push_screen_wait(Confirm(f"Delete {one_line(info.title)} for good?")):
                await self.parley.engine(upkeep.delete_session, self.parley.services.store, info.id)
                self.on_screen_resume()

    async def _import(self) -> None:
        services = self.parley.services
        dialog = ImportDialog(
            lambda *asked: self.parley.engine(
                import_file, services.store, lambda: services.models, *asked
            )
        )
        if report := await self.app.push_screen_wait(dialog):
            self.parley.tell(" ".join(report))

    async def _progress(self) -> None:
        services = self.parley.services

        def finished() -> list[SessionInfo]:
            games = finding.sessions(services.store, "", {"kind": "practice"}, 3 * RECENT_GAMES)
            return [info for info in games if info.status != "open"][:RECENT_GAMES][::-1]

        progress = await self.parley.engine(
            lambda: progress_of(services.open(i.id) for i in finished())
        )
        charts = [progress.chart] if progress.chart else []
        await self.app.push_screen(
            ReportScreen("Progress in your latest practice games", progress.lines, charts)
        )
