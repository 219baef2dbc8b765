"""Where to export a session, and whether private values go with it."""

import re
from typing import NamedTuple

from textual.app import ComposeResult
from textual.widgets import Static

from tui.dialogs.form import FormDialog
from tui.widgets.form import choice_field, row, text_field, text_in
from tui.widgets.text import muted


class Export(NamedTuple):
    path: str
    private: bool


class ExportDialog(FormDialog[Export]):
    heading = "Export"

    def __init__(self, session_id: str) -> None:
        super().__init__()
        self._name_part = re.sub(r"\W", "-", session_id)[:40]

    def fields(self) -> ComposeResult:
        yield row("File", text_field("path", f"parley-{self._name_part}.html"))
        yield row(
            "My private values", choice_field("private", [("left out", ""), ("included", "yes")])
        )
        yield Static(
            muted("End the name in .html or .md for the debrief, .csv or .jsonl for the turns.")
        )

    def result(self) -> Export:
        return Export(text_in(self, "path"), bool(text_in(self, "private")))
