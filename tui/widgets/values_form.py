"""Fields for the public range of each issue and for my own private values."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Static

from engine.game import Negotiation, Pref, validate
from tui.widgets.form import choice_field, number_field, number_in, row, text_in
from tui.widgets.text import plain

LABELS = {
    "reference": "Asking or list figure",
    "min": "Lowest likely",
    "max": "Highest likely",
    "total": "How much there is",
    "limit": "My limit",
    "target": "My target",
    "weight": "Importance to me",
    "per_unit": "Worth to me, each",
}
HINTS = {"limit": "the worst I would take", "weight": "in points; the others set the scale"}


class ValuesForm(VerticalGroup):
    def __init__(self, game: Negotiation) -> None:
        super().__init__()
        self._game = game

    def _keys(self, index: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The fields of an issue: its public ones, and mine."""
        kind = self._game.issues[index].kind
        if kind == "share":
            return ("total",), ("per_unit",)
        if kind == "choice":
            return (), ("weight",)
        if len(self._game.issues) == 1:
            return ("reference",), ("limit", "target")
        return ("min", "max"), ("weight", "limit")

    def compose(self) -> ComposeResult:
        mine = self._game.sides[self._game.me]
        for index, issue in enumerate(self._game.issues):
            yield Static(plain(issue.name), classes="heading")
            pref = mine.prefs.get(issue.name, Pref())
            for source, keys in zip((issue, pref), self._keys(index), strict=True):
                for key in keys:
                    field = number_field(
                        f"{key}{index}", getattr(source, key), HINTS.get(key, "optional")
                    )
                    yield row(LABELS[key], field)
            for number, option in enumerate(issue.options):
                score = (pref.options or {}).get(option)
                grades = [("no view", ""), ("best", "1.0"), ("all right", "0.5"), ("worst", "0.0")]
                grades += [] if score in (None, 0, 0.5, 1) else [(f"{score:g}", str(score))]
                chosen = "" if score is None else str(float(score))
                yield row(option, choice_field(f"option{index}-{number}", grades, chosen))
        if len(self._game.issues) > 1 or self._game.issues[0].kind == "share":
            yield Static("No deal", classes="heading")
            yield row(
                "Worth to me",
                number_field("walk_away", mine.walk_away or None, "in the same points"),
            )

    def game(self) -> Negotiation:
        data = self._game.model_dump()
        mine = data["sides"][self._game.me]
        for index, issue in enumerate(data["issues"]):
            pref: dict[str, Any] = mine["prefs"].setdefault(issue["name"], {})
            for target, keys in zip((issue, pref), self._keys(index), strict=True):
                for key in keys:
                    target[key] = number_in(
                        self, f"{key}{index}", f"{issue['name']}, {LABELS[key].lower()}"
                    )
            grades = {
                o: text_in(self, f"option{index}-{n}") for n, o in enumerate(issue["options"])
            }
            if any(grades.values()):
                pref["options"] = {option: float(grade or 0.5) for option, grade in grades.items()}
        if self.query("#walk_away"):
            mine["walk_away"] = number_in(self, "walk_away", "No deal") or 0
        return validate(Negotiation, data, "")
