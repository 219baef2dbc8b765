"""How each bot bargains."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    about: str
    # Below 1 it concedes early, above 1 late.
    stubbornness: float
    # The share of its opening gain that it still holds out for at the end.
    reserve: float
    # How far it follows the other side's concessions rather than the clock.
    reciprocity: float = 0.0
    # How much it asks for at first, as a share of the most that it could.
    opening: float = 0.95


STYLES = {
    "conceder": Style("friendly, and gives ground early", 0.7, 0.1, opening=0.85),
    "tit-for-tat": Style("moves about as much as you do", 1.5, 0.15, reciprocity=0.75),
    "hardliner": Style("holds out until time is nearly up", 3.5, 0.35, opening=1.0),
}
DEFAULT_STYLE = "tit-for-tat"
