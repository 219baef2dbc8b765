"""What both local backends share: the cached prefix, batched branches, and sampling."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq

import numpy as np

from engine.ports import Floats
from models.language.interface import BackendError, Chat, Description, Probe
from models.language.tree import Node, Tokens, tree

CONTEXT = 4096
# Branches that go through the model together.
BRANCHES = 60
TEMPERATURE = 0.6
TOP_K = 20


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
        self, keep: int, nodes: list[Node], rows: list[int], layers: Sequence[int]
    ) -> tuple[Floats, Floats]:
        """Cut the cache to `keep` tokens and run `nodes`. Logits and states come back for `rows`."""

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
            keep, nodes, paths = self._tree(start, branches)
            spans = [path[wanted[branch] :] for branch, path in zip(branches, paths, strict=True)]
            rows = sorted({row for span in spans for row in span})
            logits, states = self._extend(start, keep, nodes, rows, layers)
            logits = logits - logits.max(1, keepdims=True)
            logits -= np.log(np.exp(logits).sum(1, keepdims=True))
            for branch, span in zip(branches, spans, strict=True):
                own = np.searchsorted(rows, span)
                found[branch] = logits[own], states[own[0]]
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
        keep, nodes, _ = self._tree(tokens, [])
        logits: Floats = self._extend(tokens, keep, nodes, [len(nodes) - 1], ())[0][0]
        return logits

    def _tree(
        self, prefix: Tokens, branches: list[Tokens]
    ) -> tuple[int, list[Node], list[list[int]]]:
        """How much of the cache still holds, and the tree that follows it."""
        shared = sum(takewhile(bool, map(eq, self._cached, prefix)))
        keep = min(shared, len(prefix) - (not branches))
        nodes, paths = tree(prefix, keep, branches)
        if keep + len(nodes) > CONTEXT:
            raise BackendError(f"the prompt is longer than the limit of {CONTEXT} tokens")
        return keep, nodes, paths

    def _extend(
        self, prefix: Tokens, keep: int, nodes: list[Node], rows: list[int], layers: Sequence[int]
    ) -> tuple[Floats, Floats]:
        self._cached = ()
        found = self._run(keep, nodes, rows, layers)
        self._cached = prefix
        return found
