"""The help window."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

EVERYWHERE = "F1 help · F9 light or dark · Esc back · Ctrl+Q quit (everything is saved)"


class HelpDialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape,f1,question_mark,enter", "dismiss", "Close")]

    def __init__(self, guide: str) -> None:
        super().__init__()
        self._guide = guide

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title, box.border_subtitle = "Help", "Esc closes"
            yield Static(f"{self._guide}\n\n{EVERYWHERE}".strip(), markup=False)
