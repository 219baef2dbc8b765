"""A window of fields that stays open until they make sense."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from engine.errors import InputError
from tui.widgets.text import plain

T = TypeVar("T")


class FormDialog(ModalScreen[T | None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss(None)", "Cancel")]
    heading = ""

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def result(self) -> T:
        """What the fields say. Raises `InputError` to keep the window open."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False) as box:
            box.border_title, box.border_subtitle = (
                plain(self.heading),
                "Tab moves · Enter saves · Esc cancels",
            )
            yield from self.fields()
            yield Static(id="problem")
            with Horizontal(classes="buttons"):
                yield Button("OK", "primary", id="ok", compact=True)
                yield Button("Cancel", id="cancel", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "ok":
            self.on_input_submitted()
        elif event.button.id == "cancel":
            self.dismiss(None)

    def on_input_submitted(self) -> None:
        try:
            self.dismiss(self.result())
        except InputError as error:
            self.query_one("#problem", Static).update(plain(str(error)))
