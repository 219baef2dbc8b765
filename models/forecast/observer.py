"""A frozen language model reads the state and the dialogue. Its answer is discarded."""

from hashlib import sha256
from typing import Protocol

import numpy as np

from engine.forecast import Situation
from engine.game import Offer
from engine.ports import Floats
from engine.wording import summary
from models.language.interface import BackendError, LanguageModel, as_data

DEPTHS = (0.6, 0.75, 0.9)
RESPONSE_CUE = "Do you accept? Answer:"
OFFER_CUE = "Your counteroffer is"


class Cache(Protocol):
    def observation(self, key: str) -> bytes | None: ...

    def save_observation(self, key: str, states: bytes) -> None: ...


def scene(situation: Situation, offer: Offer | None, message: str | None) -> str:
    """The talk from the counterpart's seat. Their earlier games are never in it."""
    terms, them, trails = situation.terms, situation.seat, situation.state.trails
    lines = [f"You negotiate over {', '.join(terms.names)}."]
    if (direction := terms.directions[them][0]) and len(terms.issues) == 1:
        issue = terms.issues[0]
        lines.append(
            f"There is {issue.total:g} to share."
            if issue.total
            else f"You want it {'high' if direction > 0 else 'low'}."
        )
    for who, trail in (("You", trails[them]), ("They", trails[1 - them])):
        if trail.count:
            lines.append(
                f"{who} offered: {'; then '.join(summary(terms, o, them) for o in trail.recent)}."
            )
    lines += [
        f'{"You" if by == them else "They"} said: "{as_data(text, 200)}"'
        for by, text in situation.dialogue
    ]
    lines += [f'They say: "{as_data(message, 300)}"'] if message else []
    lines += [f"They now offer: {summary(terms, offer, them)}."] if offer else []
    return "\n".join(lines) + "\n"


class Observer:
    def __init__(self, model: LanguageModel, cache: Cache | None = None) -> None:
        if not model.description.layers:
            raise BackendError(f"{model.description.name} gives no hidden states to observe with")
        self._model, self._cache = model, cache

    def states(self, prompt: str, cue: str) -> Floats:
        about = self._model.description
        key = sha256(repr((about, DEPTHS, prompt, cue)).encode()).hexdigest()
        stored = self._cache.observation(key) if self._cache else None
        if stored is None:
            found = self._model.probe(prompt, [cue], [], about.layers_at(DEPTHS)).states[0]
            # Deeper layers are larger, and would drown the others.
            stored = (
                (found / np.linalg.norm(found, axis=1, keepdims=True)).astype(np.float16).tobytes()
            )
            if self._cache:
                self._cache.save_observation(key, stored)
        return np.frombuffer(stored, np.float16).astype(np.float32)
