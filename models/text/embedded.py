"""The shipped reader and listener. They share one encoder pass per message."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from engine.game import Issue, Turn
from engine.ports import Evidence, Floats, Topic
from engine.state import Move, State
from engine.view import Terms
from models.text import chooser, evidence, tactics
from models.text.candidates import Candidate, Scene, whole_message
from models.text.decide import decide
from models.text.encoder import Encoder
from models.text.message import Message, Parser

UNKNOWN_FEATURE = 1


class Memory(NamedTuple):
    network: Floats
    # The latest turn's mentions of each issue.
    mentions: Floats


class TextModel:
    def __init__(self, parser: Parser, encoder: Encoder, weights: Mapping[str, Floats]) -> None:
        self._parser, self._encoder, self._weights = parser, encoder, weights
        self._features = {str(name): at + 2 for at, name in enumerate(weights["features"])}
        # Reading, listening and a draft's previews all ask about the same text.
        self._encoded = lru_cache(256)(self._encode)

    def read(self, terms: Terms, state: State, turn: Turn) -> Move:
        message, states = self._encoded(terms.issues, turn.text or "")
        if len(message.ids) == 2:
            return Move(turn.by, stated=False)
        scene = Scene(terms, state, turn.by, message)
        return decide(scene, self._answers(chooser.all_candidates(scene), states))

    def topic(self, terms: Terms, text: str) -> tuple[Topic, tuple[int, ...]]:
        message, states = self._encoded(terms.issues, text)
        chances = self._answers([*whole_message(Scene(terms, State(), 0, message))], states)[
            "topic"
        ]
        named = tuple(index for index, places in enumerate(message.named) if places)
        return cast(Topic, max(chances, key=chances.__getitem__)), named

    def embed(self, terms: Terms, text: str) -> Floats:
        """The message as one vector."""
        return np.asarray(self._encoded(terms.issues, text)[1][0])

    def tactics(self, terms: Terms, text: str) -> list[str]:
        return tactics.labels(self._weights, self.tactic_features(terms, text))

    def tactic_features(self, terms: Terms, text: str) -> Floats:
        return tactics.features(self._encoded(terms.issues, text)[1], text)

    def listen(
        self, terms: Terms, seat: int, before: Evidence, state: State, turn: Turn, move: Move
    ) -> Evidence:
        weights, issues = self._weights, len(terms.issues)
        role = "said" if turn.by == seat else "heard"
        message, liking = None, {}
        whole: Floats = np.zeros((1, len(weights["anchor"])), np.float32)
        mentions: Floats = whole.repeat(issues, 0)
        memory = before.memory or Memory(np.zeros((issues, evidence.MEMORY)), mentions)
        asked = memory.mentions * (state.last is not None and state.last.by != turn.by)
        if turn.words:
            message, states = self._encoded(terms.issues, turn.words)
            mentions, whole = evidence.mention_weights(message) @ states, states[:1]
            if message.options and turn.by == seat:
                liking = self._liking(Scene(terms, state, turn.by, message), states)
        moves = evidence.move_features(terms, state, move, message)
        inputs = evidence.turn_inputs(weights, role, mentions, whole, asked, moves)
        network = evidence.remember(np, weights, memory.network, inputs)
        ranks = network @ weights["ranks"] @ evidence.rank_basis(issues)
        return Evidence(ranks, liking, Memory(network, mentions))

    def _liking(self, scene: Scene, states: Floats) -> dict[tuple[int, str], float]:
        answers = self._answers([*whole_message(scene)], states)
        return {
            (index, option): answers[index, option]["likes"] - answers[index, option]["dislikes"]
            for _, index, option in scene.message.options
        }

    def _encode(self, issues: tuple[Issue, ...], text: str) -> tuple[Message, Floats]:
        message = self._parser.parse(issues, text)
        return message, self._encoder.states(message)

    def _answers(self, candidates: list[Candidate], states: Floats) -> chooser.Answers:
        rows = chooser.as_rows(candidates, lambda name: self._features.get(name, UNKNOWN_FEATURE))
        return chooser.answers(candidates, chooser.scores(self._weights, states, rows))
