"""What Parley asks of a language model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from engine.errors import ParleyError
from engine.ports import Floats

# Role and content, as chat templates take them.
Chat = list[dict[str, str]]
# Every control token of the common templates is written in one of these brackets.
UNBRACKET = str.maketrans('<>[]"', "()()'")


class BackendError(ParleyError):
    """A language model could not be loaded, or has stopped."""


@dataclass(frozen=True)
class Description:
    backend: str
    name: str
    device: str
    # Both 0 where hidden states are not to be had.
    layers: int = 0
    width: int = 0

    def layers_at(self, depths: Sequence[float]) -> list[int]:
        return [round(depth * self.layers) for depth in depths] if self.layers else []


@dataclass(frozen=True)
class Probe:
    # The log chance of each answer (column) after each cue (row).
    scores: Floats
    # At each cue's last token, the input of each layer asked for: (cue, layer, unit).
    states: Floats


class LanguageModel(Protocol):
    description: Description

    def probe(
        self, prefix: str, cues: Sequence[str], answers: Sequence[str], layers: Sequence[int] = ()
    ) -> Probe:
        """Each cue follows `prefix` on its own. What the last call's prefix shares is reused."""

    def stream(self, prompt: Chat | str, most: int, seed: int | None = None) -> Iterator[str]:
        """Up to `most` tokens, in pieces. With no seed, always the likeliest token."""


def as_data(text: str, most: int = 600) -> str:
    """Someone's words as one line that cannot pass for a turn or a control token."""
    line = " ".join(text.encode(errors="ignore").decode().split()).translate(UNBRACKET)
    return line[:most]
