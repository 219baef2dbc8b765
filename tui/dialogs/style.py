"""How drafts sound, and how hard the advice bargains."""

from typing import cast

from textual.app import ComposeResult

from engine.game import Stance
from tui.dialogs.form import FormDialog
from tui.settings import OPTIONS, Settings
from tui.widgets.form import choice_field, row, text_in

STANCES = [
    ("competitive: only my gain counts", "competitive"),
    ("balanced: theirs counts a little", "balanced"),
    ("cooperative: theirs counts nearly as much", "cooperative"),
    ("BOND's menu: the largest sum, with no plan", "bond"),
]


class StyleDialog(FormDialog[Stance]):
    heading = "Style"

    def __init__(self, settings: Settings, stance: Stance) -> None:
        super().__init__()
        self._settings, self._stance = settings, stance

    def fields(self) -> ComposeResult:
        for key, label in (("tone", "Tone of drafts"), ("size", "Drafts are for")):
            yield row(
                label, choice_field(key, ((o, o) for o in OPTIONS[key]), self._settings.one_of(key))
            )
        yield row("Advice is", choice_field("stance", STANCES, self._stance))

    def result(self) -> Stance:
        for key in ("tone", "size"):
            self._settings.set(key, text_in(self, key))
        return cast(Stance, text_in(self, "stance"))
