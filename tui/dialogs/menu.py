"""Picks one of a few things."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen
from textual.widgets import OptionList

from tui.widgets.text import plain


class Menu(ModalScreen[str | None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss(None)", "Cancel")]

    def __init__(self, heading: str, labels: dict[str, str]) -> None:
        super().__init__()
        self._heading, self._labels = heading, labels

    def compose(self) -> ComposeResult:
        lines = (plain(label[:200].replace("\n", " ")) for label in self._labels.values())
        options = OptionList(*lines, classes="dialog")
        options.border_title, options.border_subtitle = self._heading, "Enter picks · Esc cancels"
        yield options

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss([*self._labels][event.option_index])
