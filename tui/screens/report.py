"""A page to read: text, a table, charts."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import DataTable, Footer, Static

from engine.review.charts import Chart
from tui.safe import one_line
from tui.screens.base import BaseScreen
from tui.widgets.chart import ChartView
from tui.widgets.text import plain, stacked


class ReportScreen(BaseScreen):
    GUIDE = "The arrow keys and PgUp/PgDn scroll."

    def __init__(
        self,
        heading: str,
        lines: Sequence[Content | str] = (),
        charts: Sequence[Chart] = (),
        table: Sequence[Sequence[str]] = (),
    ) -> None:
        super().__init__()
        self._heading, self._lines, self._charts, self._table = heading, lines, charts, table

    def compose(self) -> ComposeResult:
        yield Static(plain(one_line(self._heading)), classes="title")
        with VerticalScroll(id="report"):
            if self._lines:
                yield Static(stacked(self._lines))
            if self._table:
                yield DataTable[Text](cursor_type="column")
            yield from map(ChartView, self._charts)
        yield Footer()

    def on_mount(self) -> None:
        for table in self.query(DataTable):
            header, *rows = ([Text(one_line(cell, 24)) for cell in row] for row in self._table)
            table.add_columns(*header)
            table.add_rows(rows)
