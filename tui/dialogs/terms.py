"""Changes the terms and my values halfway through."""

from collections.abc import Sequence

from textual.app import ComposeResult

from engine.errors import InputError
from engine.game import Negotiation, Turn
from engine.terms_sheet import game_from, renames
from tui.dialogs.form import FormDialog
from tui.widgets.terms_form import TermsForm


class TermsDialog(FormDialog[tuple[Negotiation, dict[str, str]]]):
    heading = "Terms and your values"

    def __init__(self, game: Negotiation, turns: Sequence[Turn]) -> None:
        super().__init__()
        self._game, self._turns = game, turns

    def fields(self) -> ComposeResult:
        yield TermsForm(self._game)

    def result(self) -> tuple[Negotiation, dict[str, str]]:
        sheet = self.query_one(TermsForm).sheet()
        game, renamed = game_from(self._game, sheet), renames(sheet)
        kept = {issue.name for issue in game.issues}
        for number, turn in enumerate(self._turns, 1):
            if gone := [name for name in turn.offer or {} if renamed.get(name, name) not in kept]:
                raise InputError(
                    f"{gone[0]} is part of the offer in turn {number}, so it has to stay."
                )
        return game, renamed
