"""Tells Parley what the user knows: a hunch about them, and their words for each issue."""

from textual.app import ComposeResult
from textual.widgets import Static

from engine.game import Negotiation, validate
from tui.dialogs.form import FormDialog
from tui.widgets.form import choice_field, row, text_field, text_in


class BeliefsDialog(FormDialog[Negotiation]):
    heading = "What you know"

    def __init__(self, game: Negotiation) -> None:
        super().__init__()
        self._game = game

    def fields(self) -> ComposeResult:
        game = self._game
        if len(game.issues) > 1:
            hunches = [("I have no hunch", ""), *((issue.name,) * 2 for issue in game.issues)]
            yield row(
                "They care most about",
                choice_field("hunch", hunches, game.sides[game.me].hunch or ""),
            )
        yield Static("Other words for each issue", classes="heading")
        for index, issue in enumerate(game.issues):
            yield row(
                issue.name,
                text_field(f"aliases{index}", ", ".join(issue.aliases), "separated by commas"),
            )

    def result(self) -> Negotiation:
        data = self._game.model_dump()
        for index, issue in enumerate(data["issues"]):
            words = (word.strip() for word in text_in(self, f"aliases{index}").split(","))
            issue["aliases"] = [word for word in words if word]
        if len(data["issues"]) > 1:
            data["sides"][data["me"]]["hunch"] = text_in(self, "hunch") or None
        return validate(Negotiation, data, "")
