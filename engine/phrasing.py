"""A language model's wording is used only if it reads back as exactly the decided move."""

import re
from collections.abc import Callable
from itertools import accumulate

from engine.drafts import wordings
from engine.game import Turn
from engine.numbers import find_numbers
from engine.ports import Models
from engine.state import State, advance, stated_move
from engine.view import Terms

WORD = re.compile(r"[^\W\d_]+")
TRIES = 2


def phrased(
    models: Models,
    terms: Terms,
    state: State,
    turn: Turn,
    manner: str,
    show: Callable[[str], None] = lambda _: None,
    *,
    for_user: bool = False,
) -> Turn:
    """`turn` reworded in `manner`, or as it is. `show` gets the unchecked text as it grows."""
    if not models.phraser or not turn.text:
        return turn
    for attempt in range(TRIES):
        text = ""
        for text in accumulate(models.phraser.reword(turn.text, manner, state.turns + attempt)):
            show(text)
        text = text.strip().strip('"')
        if faithful(models, terms, state, turn, text) and not (
            for_user and adds_claims(turn, text)
        ):
            return turn.model_copy(update={"text": text})
    return turn


def faithful(models: Models, terms: Terms, state: State, turn: Turn, text: str) -> bool:
    plain = turn.text or ""
    if not text or len(text) > 2 * len(plain) + 60 or _figures(text) != _figures(plain):
        return False
    named = [word for issue in terms.issues for word in (issue.name, *issue.options)]
    if any((word.lower() in text.lower()) != (word.lower() in plain.lower()) for word in named):
        return False
    # On an empty table too, so that no term of an offer is left to be understood.
    for before in (state, State()) if turn.offer else (state,):
        read = models.reader.read(terms, before, Turn(by=turn.by, text=text))
        after, meant = (advance(terms.rules, before, move) for move in (read, stated_move(turn)))
        if read.unsure or read.act != turn.act or after.table != meant.table:
            return False
    return turn.act is not None or ("?" in text) == ("?" in plain)


def adds_claims(turn: Turn, text: str) -> bool:
    allowed = {*wordings()["courtesies"].split(), *WORD.findall((turn.text or "").lower())}
    return not allowed.issuperset(WORD.findall(text.lower()))


def _figures(text: str) -> set[float]:
    return {number.values[0] for number in find_numbers(text)}
