"""Fits a head by ridge regression, and how to pool it, on predictions for held-out dialogues."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np

from engine.advisor import Advisor
from engine.beliefs.priorities import order_scores, orderings, posterior
from engine.ports import Floats, Models
from engine.replay import positions
from engine.view import view_of
from models.evaluation.priorities import PriorityScores
from models.evaluation.scores import Report
from models.labels import true_order
from models.language.interface import LanguageModel
from models.teacher.examples import Example
from models.teacher.head import Head, signature

FOLDS = 5
RIDGES = (0.1, 0.3, 1.0, 3.0)
MEMORIES = (0.0, 0.4, 0.7)
CLIPS = (0.5, 1.0, 2.0)


@dataclass(frozen=True)
class Subject:
    """One side of one dialogue."""

    number: int
    example: Example
    seat: int
    # The embedded evidence after each turn: (turn, issue, rank).
    embedded: Floats

    @property
    def order(self) -> tuple[int, ...]:
        return true_order(self.example.game, self.seat) or ()

    @property
    def spoken(self) -> dict[int, Floats]:
        turns = self.example.game.turns
        return {n: rows for n, rows in self.example.features.items() if turns[n].by == self.seat}

    def scores(self, head: Head) -> Floats:
        found, latest, spoken = np.zeros(self.embedded.shape[:2]), None, self.spoken
        for turn in sorted(spoken):
            found[turn:] = latest = head.updated(latest, spoken[turn])
        return found


def fit_head(
    examples: Sequence[Example], model: LanguageModel, models: Models, unseen: Path | None
) -> tuple[Head, Report]:
    known = dict(np.load(unseen)) if unseen else {}
    subjects = [
        Subject(n, example, seat, _embedded(example, seat, models, known))
        for n, example in enumerate(examples)
        for seat in (0, 1)
    ]
    subjects = [subject for subject in subjects if subject.spoken]
    solutions = _ridges(subjects)
    blank = Head(signature(model), np.zeros(0), 0, 0, 1, 0)
    candidates = {
        (ridge, memory): [
            s.scores(replace(blank, weights=solutions[ridge][s.number % FOLDS], memory=memory))
            for s in subjects
        ]
        for ridge, memory in product(RIDGES, MEMORIES)
    }
    pools = {key: _pool(blank, subjects, scores) for key, scores in candidates.items()}
    ridge, memory = best = min(pools, key=lambda key: pools[key][0])
    head = replace(pools[best][1], weights=solutions[ridge][-1], memory=memory)
    alone = _pool(replace(blank, own_weight=0), subjects, candidates[best])[1]
    systems = {"embedded": blank, "teacher alone": alone, "pooled": head}
    rows = {
        name: _scored(each, subjects, candidates[best]).scores() for name, each in systems.items()
    }
    return head, Report("Cross-validated by dialogue", rows)


def _embedded(example: Example, seat: int, models: Models, known: dict[str, Floats]) -> Floats:
    if (key := example.game.id or "") in known:
        return known[key][:, seat]
    course = positions(example.game, Advisor(view_of(example.game, 1 - seat), models))
    return np.stack([position.evidence.ranks for position in course][1:])


def _ridges(subjects: list[Subject]) -> dict[float, list[Floats]]:
    """Per penalty, the weights that leave out each fold, and last those that leave out none."""
    parts = [(s, rows) for s in subjects for rows in s.spoken.values()]
    features = np.concatenate([rows for _, rows in parts]).astype(np.float32)
    heights = np.concatenate(
        [np.linspace(1, -1, len(s.order))[np.argsort(s.order)] for s, _ in parts]
    )
    folds = np.concatenate([[s.number % FOLDS] * len(rows) for s, rows in parts])
    spread = features.std(0) + 1e-6
    features /= spread
    grams = [features[folds == fold].T @ features[folds == fold] for fold in range(FOLDS)]
    whole, unit = sum(grams), len(features) * np.eye(len(spread), dtype=np.float32)
    return {
        ridge: [
            np.linalg.solve(
                whole - left + ridge * unit,
                (heights * (folds != fold)).astype(np.float32) @ features,
            )
            / spread
            for fold, left in enumerate([*grams, 0])
        ]
        for ridge in RIDGES
    }


def _pool(start: Head, subjects: list[Subject], scores: list[Floats]) -> tuple[float, Head]:
    """The least Brier over a grid of temperatures and clips. A teacher's weight of 0 is on it."""
    groups: dict[int, list[tuple[Floats, Floats, Floats]]] = {}
    for subject, own in zip(subjects, scores, strict=True):
        first, listed = min(subject.spoken), orderings(len(subject.order))
        truth = np.tile((listed == subject.order).all(1), (len(own) - first, 1))
        groups.setdefault(len(subject.order), []).append(
            (subject.embedded[first:], own[first:], truth)
        )
    tables = [
        [np.concatenate(column) for column in zip(*rows, strict=True)] for rows in groups.values()
    ]

    def brier(head: Head) -> float:
        total = 0.0
        for embedded, taught, truth in tables:
            odds = np.exp(order_scores(head.pooled(embedded, taught)))
            total += float(((odds / odds.sum(1, keepdims=True) - truth) ** 2).sum())
        return total

    own_weights = start.own_weight * np.array([1, 0.9, 0.8, 0.7, 0.55])
    grid = product(CLIPS, {*own_weights.tolist()}, (0, 0.25, 0.5, 0.75, 1, 1.4, 1.8, 2.3))
    heads = (
        replace(start, clip=clip, own_weight=own, teacher_weight=other) for clip, own, other in grid
    )
    return min(((brier(head), head) for head in heads), key=lambda pair: pair[0])


def _scored(head: Head, subjects: list[Subject], scores: list[Floats]) -> PriorityScores:
    found = PriorityScores()
    for subject, own in zip(subjects, scores, strict=True):
        ranks = [subject.embedded[0] * 0, *head.pooled(subject.embedded, own)]
        found.add(subject.number, subject.example.game, subject.seat, [*map(posterior, ranks)])
    return found
