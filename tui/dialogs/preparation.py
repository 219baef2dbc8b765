"""The sheet filled in before a practice game. The debrief holds the game up against it."""

from textual.app import ComposeResult
from textual.widgets import Static

from engine.game import Negotiation, Preparation, validate
from tui import phrases
from tui.dialogs.form import FormDialog
from tui.snapshot import Snapshot
from tui.widgets.form import number_field, number_in, row
from tui.widgets.text import muted, stacked

LABELS = {"target": "My target", "walk_away": "I walk away at", "opening": "I will open at"}


class PreparationDialog(FormDialog[Negotiation]):
    heading = "Prepare"

    def __init__(self, game: Negotiation, snapshot: Snapshot) -> None:
        super().__init__()
        self._game, self._snapshot = game, snapshot

    def fields(self) -> ComposeResult:
        issues, planned = self._game.issues, self._snapshot.view.mine.preparation or Preparation()
        hint = (
            issues[0].name
            if len(issues) == 1 and issues[0].kind == "number"
            else "what the deal is worth to you"
        )
        yield Static(stacked(map(muted, phrases.briefing(self._snapshot))), classes="quote")
        for key, label in LABELS.items():
            yield row(label, number_field(key, getattr(planned, key), hint))

    def result(self) -> Negotiation:
        figures = {key: number_in(self, key, label) for key, label in LABELS.items()}
        return self._game.with_side(self._game.me, preparation=validate(Preparation, figures, ""))
