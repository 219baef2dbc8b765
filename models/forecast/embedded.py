"""The shipped forecaster: small networks, averaged. The arithmetic also serves training (`xp`)."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from engine.forecast import Situation
from engine.game import Offer
from engine.ports import Floats
from models.forecast.features import option_rows
from models.forecast.rows import Rows, issue_rows, response_rows

QUANTILES = (0.1, 0.5, 0.9)
Weights = Mapping[str, Any]


def outputs(weights: Weights, task: str, rows: Rows) -> Any:
    """As (member, row, output)."""
    first = (rows.numbers @ weights[f"{task}.numbers"] + weights[f"{task}.bias"]).clip(min=0)
    hidden = (first @ weights[f"{task}.mix"]).clip(min=0) + first
    return hidden @ weights[f"{task}.out"] + weights[f"{task}.out_bias"]


def wording(weights: Weights, task: str, rows: Rows) -> Any:
    """What their last message and mine add. It is linear: a deeper model only memorises them."""
    present: Any = rows.words > 0
    table = weights[f"{task}.words"]
    theirs, mine = (table[side][rows.words[:, side]] * present[:, side] for side in (0, 1))
    sizes = (present.sum(-1) + 4) ** 0.5
    return theirs.sum(-1) / sizes[:, 0] + mine.sum(-1) / sizes[:, 1]


def response_logits(xp: Any, weights: Weights, rows: Rows) -> tuple[Any, Any]:
    """The logit of acceptance, and those of the other responses should they not accept.

    Slopes are kept positive, so acceptance never falls as an offer gets better for them.
    """
    out = outputs(weights, "response", rows)
    slopes = xp.logaddexp(out[..., 4:] - 1, xp.zeros_like(out[..., 4:]))
    others = out[..., 1:4] + rows.extra @ weights["response.others"]
    return out[..., 0] + (slopes * rows.extra).sum(-1) + wording(weights, "response", rows), others


def quantiles(weights: Weights, task: str, rows: Rows) -> Any:
    # The only talks with known limits all have the same two, so words are no guide to a limit.
    shift = wording(weights, task, rows)[:, None] if task == "offer" else 0
    return rows.extra + (outputs(weights, task, rows) + shift) / 8


def option_logits(weights: Weights, rows: Rows) -> Any:
    return (outputs(weights, "option", rows)[..., None, :] * rows.extra).sum(-1)


def response_chances(weights: Weights, rows: Rows) -> Floats:
    accept, others = response_logits(np, weights, rows)
    accept = (0.5 + 0.5 * np.tanh(accept / 2))[..., None]
    chances: Floats = np.concatenate([accept, (1 - accept) * _softmax(others)], -1).mean(0)
    return chances


def _softmax(logits: Floats) -> Floats:
    odds: Floats = np.exp(logits - logits.max(-1, keepdims=True))
    odds /= odds.sum(-1, keepdims=True)
    return odds


class EmbeddedForecaster:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights

    def respond(self, situation: Situation, offers: list[Offer], message: str | None) -> Floats:
        return response_chances(self._weights, response_rows(situation, offers, message))

    def next_offer(self, situation: Situation) -> list[Floats]:
        rows = issue_rows(situation)
        found = list(np.sort(quantiles(self._weights, "offer", rows).mean(0)))
        for index in situation.leanings:
            row = Rows(rows.numbers[[index]], rows.words[:1], option_rows(situation, index))
            found[index] = _softmax(option_logits(self._weights, row)).mean(0)[0]
        return found

    def limit(self, situation: Situation) -> Floats:
        rows = issue_rows(situation)
        return np.sort(quantiles(self._weights, "limit", rows).mean(0)[0])
