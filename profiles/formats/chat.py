"""What every chat reader returns."""

from collections import Counter
from dataclasses import dataclass, field

from engine.game import Act, Offer


@dataclass
class Line:
    speaker: str
    text: str
    # ISO 8601, with no zone.
    at: str | None = None
    act: Act | None = None
    offer: Offer | None = None
    # Which talk it belongs to, where the file holds several.
    talk: str = ""
    # Another way in which the user may name the speaker, such as an address.
    handle: str = ""


@dataclass
class Chat:
    format: str
    lines: list[Line] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    # What the user should know of how it was read.
    notes: list[str] = field(default_factory=list)

    @property
    def speakers(self) -> list[str]:
        return list(dict.fromkeys(line.speaker for line in self.lines))
