"""The list of saved sessions."""

from datetime import datetime
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import DataTable, Footer, Static

from tui.safe import one_line
from tui.screens.base import BaseScreen
from tui.screens.review import ReviewScreen

PAGE = 100
OUTCOMES = {"open": "open", "agreed": "deal", "ended": "no deal"}


class SessionsScreen(BaseScreen):
    GUIDE = "Enter reviews the chosen session turn by turn, and C continues it."
    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "resume", "Continue")]

    def __init__(self, counterpart: str | None = None) -> None:
        super().__init__()
        self._counterpart = counterpart
        self._ids: list[str] = []

    def compose(self) -> ComposeResult:
        yield Static("Review: choose a session and press Enter", classes="title")
        yield DataTable[Text](cursor_type="row")
        yield Static(
            "Nothing is saved yet. Practise a game, or run `parley import`.", classes="empty"
        )
        yield Footer()

    def on_screen_resume(self) -> None:
        self.start(self._load, max(len(self._ids), PAGE), latest=True)

    async def _load(self, count: int) -> None:
        services, table = self.parley.services, self.query_one(DataTable)
        found = await self.parley.engine(lambda: services.store.sessions(self._counterpart, count))
        self._ids, row = [info.id for info in found], table.cursor_row
        with table.prevent(DataTable.RowHighlighted):
            table.clear(columns=True).add_columns(
                "Date", "Title", "With", "Kind", "Turns", "Outcome"
            )
            for info in found:
                day = datetime.fromisoformat(info.updated).astimezone().date().isoformat()
                cells = (
                    day,
                    info.title,
                    info.counterpart or "",
                    info.kind,
                    str(info.turns),
                    OUTCOMES[info.status],
                )
                table.add_row(*(Text(one_line(cell, 18)) for cell in cells))
            table.move_cursor(row=row)
        self.query_one(".empty").display = not found

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        if event.cursor_row == len(self._ids) - 1 and len(self._ids) % PAGE == 0:
            self.start(self._load, len(self._ids) + PAGE, latest=True)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.app.push_screen(ReviewScreen(self._ids[event.cursor_row]))

    def action_resume(self) -> None:
        if self._ids:
            self.parley.open_session(self._ids[self.query_one(DataTable).cursor_row])
