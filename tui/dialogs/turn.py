"""Corrects, edits, reassigns or deletes a turn; or logs a call as a new one."""

from typing import Literal

from textual.app import ComposeResult
from textual.widgets import Button, Select, TextArea

from engine.game import Turn
from engine.state import Move
from tui.dialogs.move import ACTS, OfferFields
from tui.safe import harmless
from tui.snapshot import Snapshot
from tui.widgets.form import choice_field, row, text_in


class TurnDialog(OfferFields[Turn | Literal["delete"]]):
    def __init__(self, snapshot: Snapshot, index: int | None) -> None:
        view, self._real = snapshot.view, snapshot.info.bot is None
        if index is None:
            heading, self._turn, move = (
                "Log a call or a note",
                Turn(by=view.other, text="", note=True),
                None,
            )
            self.AUTO_FOCUS = "#text"  # type: ignore[misc]
        else:
            heading = f"Turn {index + 1}" + " (the bot will answer again)" * (not self._real)
            self._turn, move = snapshot.entries[index].turn, snapshot.entries[index].move
        self._move, self._new = move or Move(view.other), index is None
        super().__init__(heading, view, self._move.offer or {})

    def fields(self) -> ComposeResult:
        yield TextArea(
            harmless(self._turn.text or ""), id="text", compact=True, placeholder="What was said"
        )
        if self._real:
            seats = ((self.view.name_of(seat), str(seat)) for seat in (0, 1))
            yield row("By", choice_field("by", seats, str(self._turn.by)))
        acts = [*ACTS, ("only talk", "talk")] + [("whatever the text says", "read")] * (
            not self._turn.note
        )
        yield row("This is", choice_field("act", acts, self._move.act or "talk"))
        yield from self.offer_fields()

    def extra_buttons(self) -> ComposeResult:
        if self._real and not self._new:
            yield Button("Delete", "error", id="delete", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "delete":
            self.dismiss("delete")

    def on_text_area_changed(self) -> None:
        if not self._turn.note:
            self.query_one("#act", Select).value = "read"

    def on_select_changed(self, event: Select.Changed) -> None:
        key, value = event.select.id or "", event.value
        # "I take two" means the other split from the other mouth.
        if key == "by" and value != str(self._turn.by) and not self._turn.stated:
            self.on_text_area_changed()
        elif key.startswith("issue") and self._edited():
            self.query_one("#act", Select).value = "offer"

    def result(self) -> Turn:
        text = self.query_one("#text", TextArea).text
        text = self._turn.text or "" if text == harmless(self._turn.text or "") else text.strip()
        by = int(text_in(self, "by")) if self._real else self._turn.by
        return self.turn(
            text_in(self, "act"),
            **self._turn.model_dump(include={"note", "at"}),
            by=by,
            text=text or None,
        )
