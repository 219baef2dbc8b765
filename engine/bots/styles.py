"""How each bot bargains."""

from dataclasses import dataclass, replace
from random import Random

from engine.errors import InputError


@dataclass(frozen=True)
class Style:
    about: str
    # Below 1 it concedes early, above 1 late.
    stubbornness: float = 1.0
    # The share of its opening gain that it still holds out for at the end.
    reserve: float = 0.0
    # How far it follows the other side's concessions rather than the clock.
    reciprocity: float = 0.0
    # How much it asks for at first, as a share of the most that it could.
    opening: float = 0.95
    # On the last turn it refuses a deal below this share of its reserve, even at a loss.
    pride: float = 0.0
    # The chance of walking away each time that a poor offer is repeated.
    temper: float = 0.0
    # It accepts at once any offer worth this share of its opening gain.
    content: float = 1.0
    # How a language model is asked to make it sound.
    manner: str = "direct"


STYLES = {
    "conceder": Style("friendly, and gives ground early", 0.7, 0.1, opening=0.8, manner="friendly"),
    "tit-for-tat": Style(
        "moves about as much as you do", 1.5, 0.15, reciprocity=0.75, opening=0.85
    ),
    "hardliner": Style(
        "holds out until time is nearly up", 3.5, 0.35, opening=0.9, pride=0.5, manner="curt"
    ),
    "fair-minded": Style(
        "open, and wants an even deal", 0.6, 0.5, opening=0.7, pride=0.8, manner="polite"
    ),
    "bluffer": Style(
        "misleads, and calls any offer final", 2.0, 0.12, opening=0.9, manner="dramatic"
    ),
    "expert": Style("plans ahead, and learns your habits"),
}
DEFAULT_STYLE = "tit-for-tat"
SURPRISE, STAND_IN, STUDENT = "surprise", "stand-in", "student"
# What each level multiplies a style's stubbornness and reserve by.
LEVELS = {"easy": (0.5, 0.4), "normal": (1.0, 1.0), "hard": (1.8, 1.35)}


def any_seed() -> int:
    return Random().randrange(10**6)


@dataclass(frozen=True)
class Opponent:
    """The bot of a practice game, as it was asked for."""

    style: str = DEFAULT_STYLE
    level: str = "normal"
    seed: int = 0
    # Whether the user sees beliefs, forecasts and advice during the game.
    hints: bool = True
    # A stand-in's tactics.
    fitted: Style | None = None
    # The student's adapter or GGUF, if not the shipped one.
    model: str | None = None

    def __post_init__(self) -> None:
        if self.style not in (*STYLES, SURPRISE, STAND_IN, STUDENT):
            raise InputError(f"no bot is named {self.style!r}; there are {', '.join(STYLES)}")

    @property
    def name(self) -> str:
        return "mystery bot" if self.style == SURPRISE else f"{self.style} bot"

    @property
    def true_style(self) -> str:
        return Random(self.seed).choice([*STYLES]) if self.style == SURPRISE else self.style

    @property
    def tactics(self) -> Style:
        if self.fitted:
            return self.fitted
        style, (firmness, reserve) = STYLES.get(self.true_style, Style("")), LEVELS[self.level]
        return replace(
            style, stubbornness=style.stubbornness * firmness, reserve=style.reserve * reserve
        )
