"""Whether my own words tell the other side a private figure."""

import re

from engine.game import Offer
from engine.numbers import find_numbers
from engine.quotes import SENTENCE
from engine.view import View

CUES = {
    "limit": re.compile(
        r"(\b|(?=n't))(limit|max(imum)?|min(imum)?|budget|bottom line|walk.?away|lowest|highest|ceiling|floor|"
        r"at (most|least)|the (most|least)|up to|as (low|high) as|afford|settle for|"
        r"(n't|not|no|never)( \w+){0,3} (above|below|over|under|more than|less than|higher|lower))\b",
        re.IGNORECASE,
    ),
    "target": re.compile(r"\b(target|goal|aim(ing)?|hop(e|ing)|ideal(ly)?|happy with)\b", re.I),
}
# Small figures turn up everywhere, so one of those counts only beside a telling word.
DISTINCTIVE = 50


def given_away(view: View, text: str, offered: Offer) -> str | None:
    """Which private figure `text` reveals. Offering a figure does not say what it is to me."""
    secrets = [
        (kind, figure, offered.get(name))
        for name, pref in view.mine.prefs.items()
        for kind, figure in (("limit", pref.limit), ("target", pref.target))
        if figure is not None
    ]
    for sentence in SENTENCE.split(text.replace("\u2019", "'")):
        said = {value for number in find_numbers(sentence) for value in number.values}
        for kind, figure, offer in secrets:
            named = figure in said
            # "8.5" for 8,500.
            clipped = abs(figure) >= 1000 and figure / 1000 in said
            if (named or clipped) and CUES[kind].search(sentence):
                return kind
            if named and offer != figure and abs(figure) >= DISTINCTIVE:
                return kind
    return None
