"""What the user later learned of a real counterpart's values. It never feeds a forecast."""

from textual.app import ComposeResult

from engine.game import Negotiation, Pref, validate
from tui.dialogs.form import FormDialog
from tui.widgets.form import choice_field, number_field, number_in, row, text_in


class LearnedDialog(FormDialog[Negotiation]):
    heading = "What you later learned; leave the rest blank"

    def __init__(self, game: Negotiation) -> None:
        super().__init__()
        self._game, self._theirs = game, game.sides[1 - game.me]

    def _key(self, index: int) -> str:
        issue = self._game.issues[index]
        priced = issue.kind == "number" and (len(self._game.issues) == 1 or not issue.bounds)
        return "per_unit" if issue.total else "limit" if priced else "weight"

    def fields(self) -> ComposeResult:
        hints = {
            "limit": "their limit",
            "weight": "its weight to them, out of 100",
            "per_unit": "what one is worth to them",
        }
        for index, issue in enumerate(self._game.issues):
            pref, key = self._theirs.prefs.get(issue.name, Pref()), self._key(index)
            fields = [number_field(f"issue{index}", getattr(pref, key), hints[key])]
            best = max(pref.options, key=pref.options.__getitem__) if pref.options else ""
            options = [("favourite unknown", ""), *((o, o) for o in issue.options)]
            yield row(
                issue.name,
                *fields,
                *([choice_field(f"best{index}", options, best)] if issue.options else []),
            )
        if self._key(0) != "limit":
            yield row(
                "No deal",
                number_field(
                    "walk_away", self._theirs.walk_away or None, "what it was worth to them"
                ),
            )

    def result(self) -> Negotiation:
        data = self._game.model_dump()
        theirs = data["sides"][1 - self._game.me]
        for index, issue in enumerate(self._game.issues):
            pref = theirs["prefs"].setdefault(issue.name, {})
            pref[self._key(index)] = number_in(self, f"issue{index}", issue.name)
            best, scores = (
                issue.options and text_in(self, f"best{index}"),
                pref.get("options") or {},
            )
            if best and best != max(scores, key=scores.__getitem__, default=None):
                pref["options"] = {option: float(option == best) for option in issue.options}
        if self._key(0) != "limit":
            theirs["walk_away"] = number_in(self, "walk_away", "No deal") or 0
        return validate(Negotiation, data, "")
