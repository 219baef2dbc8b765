"""What both local backends share: the cached prefix, batched branches, and sampling."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import accumulate
from os.path import commonprefix

import numpy as np

from engine.ports import Floats
from models.language.interface import BackendError, Chat, Description, Probe

CONTEXT = 4096
# Branches that go through the model together.
BRANCHES = 24
TEMPERATURE = 0.6
TOP_K = 20
Tokens = tuple[int, ...]


class LocalModel(ABC):
    description: Description
    _cached: Tokens = ()

    @abstractmethod
    def tokenize(self, text: str, *, first: bool = False) -> Tokens:
        """With `first`, any token that the model expects at the start of a text is added."""

    @abstractmethod
    def _text(self, tokens: list[int]) -> str: ...

    @abstractmethod
    def _ends(self, token: int) -> bool: ...

    @abstractmethod
    def _chat(self, messages: Chat) -> str: ...

    @abstractmethod
    def _run(
        self,
        keep: int,
        fresh: Tokens,
        branches: list[Tokens],
        rows: list[int],
        layers: Sequence[int],
    ) -> tuple[Floats, Floats]:
        """Cut the cache to `keep` tokens, add `fresh`, and run each branch without keeping it.

        `rows` index the branches' tokens end to end; logits and states come back for those.
        """

    def probe(
        self, prefix: str, cues: Sequence[str], answers: Sequence[str], layers: Sequence[int] = ()
    ) -> Probe:
        start = self.tokenize(prefix, first=True)
        heads, tails = ([self.tokenize(text) for text in texts] for texts in (cues, answers))
        # Answers of one token all share their cue's branch.
        wanted = {head + tail[:-1]: len(head) - 1 for head in heads for tail in tails or [()]}
        found: dict[Tokens, tuple[Floats, Floats]] = {}
        for at in range(0, len(wanted), BRANCHES):
            branches = list(wanted)[at : at + BRANCHES]
            ends = accumulate(map(len, branches))
            spans = [range(e - len(b) + wanted[b], e) for b, e in zip(branches, ends, strict=True)]
            logits, states = self._extend(start, branches, [r for s in spans for r in s], layers)
            logits = logits - logits.max(1, keepdims=True)
            logits -= np.log(np.exp(logits).sum(1, keepdims=True))
            firsts = accumulate(map(len, spans), initial=0)
            for branch, first, span in zip(branches, firsts, spans, strict=False):
                found[branch] = logits[first : first + len(span)], states[first]
        scores = [
            [found[head + tail[:-1]][0][np.arange(len(tail)), tail].sum() for tail in tails]
            for head in heads
        ]
        first_tail = tails[0][:-1] if tails else ()
        return Probe(np.array(scores), np.stack([found[head + first_tail][1] for head in heads]))

    def stream(self, prompt: Chat | str, most: int, seed: int | None = None) -> Iterator[str]:
        raw = isinstance(prompt, str)
        start = self.tokenize(prompt if isinstance(prompt, str) else self._chat(prompt), first=raw)
        rng, written, shown = np.random.default_rng(seed), list[int](), ""
        for _ in range(most):
            logits = self._next((*start, *written))
            best = np.argpartition(logits, -TOP_K)[-TOP_K:]
            noise = 0 if seed is None else TEMPERATURE * rng.gumbel(size=TOP_K)
            token = int(best[np.argmax(logits[best] + noise)])
            if self._ends(token):
                return
            written.append(token)
            # A character may span tokens; it is held back until it is whole.
            text = self._text(written).rstrip("\ufffd")
            yield text[len(shown) :]
            shown = text

    def _next(self, tokens: Tokens) -> Floats:
        logits: Floats = self._extend(tokens, [], [-1], ())[0][0]
        return logits

    def _extend(
        self, prefix: Tokens, branches: list[Tokens], rows: list[int], layers: Sequence[int]
    ) -> tuple[Floats, Floats]:
        if len(prefix) + sum(map(len, branches)) > CONTEXT:
            raise BackendError(f"the prompt is longer than the limit of {CONTEXT} tokens")
        keep = min(len(commonprefix([self._cached, prefix])), len(prefix) - (not branches))
        self._cached = ()
        found = self._run(keep, prefix[keep:], branches, rows, layers)
        self._cached = prefix
        return found
