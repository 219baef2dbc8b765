"""The embedded listener, with the teacher's opinion pooled in after each message of theirs."""

from typing import NamedTuple

from engine.game import Turn
from engine.ports import Evidence, Floats, Listener
from engine.state import Move, State
from engine.view import Terms
from models.language.interface import LanguageModel
from models.language.transcript import Lines, extended
from models.teacher.features import issue_features
from models.teacher.head import Head


class Memory(NamedTuple):
    embedded: Evidence
    lines: Lines = ()
    scores: Floats | None = None


class TaughtListener:
    def __init__(self, embedded: Listener, model: LanguageModel, head: Head) -> None:
        self._embedded, self._model, self._head = embedded, model, head

    def listen(
        self, terms: Terms, seat: int, before: Evidence, state: State, turn: Turn, move: Move
    ) -> Evidence:
        memory = before.memory or Memory(before)
        own = self._embedded.listen(terms, seat, memory.embedded, state, turn, move)
        lines, scores = extended(memory.lines, terms, turn, move), memory.scores
        if turn.by == seat and turn.words and len(terms.issues) > 1:
            scores = self._head.updated(
                scores, issue_features(self._model, terms, [(lines, seat)])[0]
            )
        ranks = own.ranks if scores is None else self._head.pooled(own.ranks, scores)
        return Evidence(ranks, own.liking, Memory(own, lines, scores))
