"""Turns negotiations into the forecaster's training rows, through the product's own path."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from random import Random

import numpy as np
from tqdm import tqdm

from engine.advisor import Advisor, Position
from engine.forecast import RESPONSES, Situation
from engine.game import Negotiation
from engine.ports import Floats, Models
from engine.replay import Replayer, positions
from models.forecast.cases import coming_offers, decisions
from models.forecast.features import option_rows
from models.forecast.rows import Rows, issue_rows, response_rows
from models.labels import true_limit

HISTORIES = (0, 0, 1, 2, 4, 8, 16, 16, 16, 16, 60)
MOST_OPTIONS = 6
# Per task: the three arrays of `Rows`, then the answers.
Table = dict[str, list[Floats]]


class Collector:
    def __init__(self, models: Models, seed: int = 0) -> None:
        self._models, self._rng = models, Random(seed)
        self._found: dict[str, list[tuple[Floats, ...]]] = defaultdict(list)

    def table(self, name: str, games: Iterable[Negotiation], passes: int = 1) -> Table:
        """Each pass sees a game with another length of history."""
        replayer = Replayer(self._models)
        for game in tqdm(games, name, mininterval=5):
            named = [seat for seat in (0, 1) if game.sides[1 - seat].agent]
            for seat in named or (0, 1):
                course = list(positions(game, replayer.advisor(game, seat, 0)))
                for _ in range(passes):
                    self._add(
                        game, replayer.advisor(game, seat, self._rng.choice(HISTORIES)), course
                    )
            replayer.remember(game, [p.state.last for p in course if p.state.last])
        found, self._found = self._found, defaultdict(list)
        return {
            task: [np.stack(column) for column in zip(*rows, strict=True)]
            for task, rows in found.items()
        }

    def _add(self, game: Negotiation, advisor: Advisor, course: list[Position]) -> None:
        # Self-play is wordless to save time; a game with messages on stands for one with words.
        simulated = (game.id or "").startswith("bots-")
        worded = simulated and game.rules.messages and self._rng.random() < 0.85

        def voiced(situation: Situation) -> Situation:
            return replace(situation, messages=situation.state.turns) if worded else situation

        for case in decisions(advisor, course):
            rows = response_rows(
                voiced(case.situation), [case.offer], "" if worded else case.message
            )
            self._keep("response", rows, 0, list(RESPONSES).index(case.response))
        coming = list(coming_offers(advisor, course))
        for position, offer in self._rng.sample(coming, min(len(coming), 5)):
            self._add_offer(voiced(advisor.situation(position)), offer)
        limit = true_limit(game, advisor.view.other)
        if limit is not None and not game.rules.public_values:
            for position in self._rng.sample(course, min(len(course), 4)):
                situation = voiced(advisor.situation(position))
                if situation.gauge.axes[0].slope:
                    rows = issue_rows(situation)
                    self._keep("limit", rows, 0, situation.gauge.place(0, limit))

    def _add_offer(self, situation: Situation, offer: dict[str, float | str]) -> None:
        rows = issue_rows(situation)
        for index, issue in enumerate(situation.terms.issues):
            value = offer.get(issue.name)
            if isinstance(value, str) and len(issue.options) <= MOST_OPTIONS:
                options = np.full((1, MOST_OPTIONS, 3), np.nan, np.float32)
                options[0, : len(issue.options)] = option_rows(situation, index)
                padded = rows._replace(extra=options.repeat(len(rows.numbers), 0))
                self._keep("option", padded, index, issue.options.index(value))
            elif isinstance(value, float) and situation.gauge.axes[index].slope:
                self._keep("offer", rows, index, situation.gauge.place(index, value))

    def _keep(self, task: str, rows: Rows, index: int, answer: float) -> None:
        words = rows.words[index].astype(np.int16)
        self._found[task].append(
            (rows.numbers[index], words, rows.extra[index], np.array(answer, np.float32))
        )
