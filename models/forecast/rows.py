"""The one builder of forecast rows, for every learner, in training and in use."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.forecast import Situation
from engine.game import Offer
from engine.ports import Floats
from models.forecast.features import context, issue_row, offer_rows
from models.forecast.words import word_ids


class Rows(NamedTuple):
    """Inputs for one task. Leading axes match, or broadcast."""

    numbers: Floats
    # Their latest message and mine, as word ids.
    words: NDArray[np.int64]
    # For a response, the offer's features; for a figure, the place that its forecast starts from.
    extra: Floats


def response_rows(situation: Situation, offers: list[Offer], message: str | None) -> Rows:
    numbers = np.append(context(situation), np.float32(message is not None))
    return Rows(numbers[None], _words(situation, message), offer_rows(situation, offers))


def issue_rows(situation: Situation) -> Rows:
    shared = context(situation)
    issues = [issue_row(situation, index) for index in range(len(situation.terms.issues))]
    numbers = np.stack([np.concatenate([shared, row]) for row, _ in issues])
    starts = np.array([[start] for _, start in issues], np.float32)
    return Rows(numbers, _words(situation, None).repeat(len(issues), 0), starts)


def _words(situation: Situation, message: str | None) -> NDArray[np.int64]:
    return np.array([[word_ids(situation.heard), word_ids(message or "")]])
