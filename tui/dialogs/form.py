"""A window of fields that stays open until they make sense."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from engine.errors import ParleyError
from tui.widgets.text import plain

T = TypeVar("T")


class FormDialog(ModalScreen[T | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "dismiss(None)", "Cancel"),
        ("ctrl+s", "submit", "Save"),
    ]
    heading = ""

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def extra_buttons(self) -> ComposeResult:
        yield from ()

    def result(self) -> T:
        """What the fields say. Raises `InputError` to keep the window open."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False) as box:
            box.border_title, box.border_subtitle = (
                plain(self.heading),
                "Tab moves · Enter or Ctrl+S saves · Esc cancels",
            )
            yield from self.fields()
            yield Static(id="problem")
            with Horizontal(classes="buttons"):
                yield from self.extra_buttons()
                yield Button("OK", "primary", id="ok", compact=True)
                yield Button("Cancel", id="cancel", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "ok":
            self.submit()
        elif event.button.id == "cancel":
            self.dismiss(None)

    def on_input_submitted(self) -> None:
        self.submit()

    def action_submit(self) -> None:
        self.submit()

    def submit(self) -> None:
        try:
            self.dismiss(self.result())
        except ParleyError as error:
            self.say(str(error))

    def say(self, text: str) -> None:
        problem = self.query_one("#problem", Static)
        problem.update(plain(text))
        problem.scroll_visible(animate=False)
