"""Asks for a line or two of text."""

from textual.app import ComposeResult

from tui.dialogs.form import FormDialog
from tui.widgets.form import row, text_field, text_in


class Ask(FormDialog[list[str]]):
    def __init__(self, heading: str, fields: dict[str, str]) -> None:
        """`fields` are labels with their starting text."""
        super().__init__()
        self.heading, self._fields = heading, fields

    def fields(self) -> ComposeResult:
        for number, (label, text) in enumerate(self._fields.items()):
            yield row(label, text_field(f"answer{number}", text))

    def result(self) -> list[str]:
        return [text_in(self, f"answer{number}") for number in range(len(self._fields))]
