"""Scores candidates. The arithmetic serves numpy at run time and torch in training."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.game import Value
from engine.ports import Floats
from models.text.candidates import Candidate, Scene, unchanged, whole_message
from models.text.choice_candidates import choice_candidates
from models.text.number_candidates import number_candidates
from models.text.share_candidates import share_candidates

SLOTS = 10
BUILDERS = {"number": number_candidates, "share": share_candidates, "choice": choice_candidates}
Weights = Mapping[str, Any]
Answers = dict[Hashable, dict[Value | None, float]]


def all_candidates(scene: Scene) -> list[Candidate]:
    found = list(whole_message(scene))
    for index, issue in enumerate(scene.terms.issues):
        found += [unchanged(scene, index), *BUILDERS[issue.kind](scene, index)]
    return found


def as_rows(candidates: list[Candidate], feature_id: Callable[[str], int]) -> NDArray[np.int64]:
    """One row each: anchor, link, then feature ids padded with 0."""
    return np.array(
        [
            (c.anchor, c.link, *map(feature_id, c.features), *(0,) * (SLOTS - len(c.features)))
            for c in candidates
        ]
    )


def scores(weights: Weights, states: Any, rows: Any) -> Any:
    anchor = (states @ weights["anchor"])[rows[:, 0]]
    link = (states @ weights["link"])[rows[:, 1]]
    features = rows[:, 2:]
    first = (anchor + link + weights["feature"][features].sum(1)).clip(min=0)
    second = (first @ weights["mix"]).clip(min=0) + first + anchor
    direct = weights["direct"][features].sum(1)
    return (second * weights["kind"][features[:, 0]]).sum(1) + direct


def answers(candidates: list[Candidate], logits: Floats) -> Answers:
    """Per question, the chance of each answer; candidates that agree pool their chances."""
    peaks: dict[Hashable, float] = {}
    for candidate, logit in zip(candidates, logits.tolist(), strict=True):
        peaks[candidate.question] = max(logit, peaks.get(candidate.question, logit))
    odds = np.exp(logits - np.array([peaks[c.question] for c in candidates]))
    pooled: Answers = defaultdict(lambda: defaultdict(float))
    for candidate, weight in zip(candidates, odds.tolist(), strict=True):
        pooled[candidate.question][candidate.answer] += weight
    return {
        question: {answer: weight / sum(options.values()) for answer, weight in options.items()}
        for question, options in pooled.items()
    }
