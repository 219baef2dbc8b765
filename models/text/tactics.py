"""Labels a message with CaSiNo's tactics: one linear layer over the encoder and the words."""

import numpy as np

from engine.ports import Floats
from models.forecast.words import word_ids
from models.text.chooser import Weights

TACTICS = (
    "small-talk", "showing-empathy", "promote-coordination", "no-need", "elicit-pref", "uv-part",
    "vouch-fair", "self-need", "other-need",
)  # fmt: skip
WORD_BUCKETS = 2048


def features(states: Floats, text: str) -> Floats:
    words = np.zeros(WORD_BUCKETS, np.float32)
    words[[word % WORD_BUCKETS for word in word_ids(text) if word]] = 1
    return np.concatenate([states[0], states[1:].max(0) / 2, words])


def labels(weights: Weights, row: Floats) -> list[str]:
    scores = row @ weights["tactics.weights"] + weights["tactics.bias"]
    return [name for name, score in zip(TACTICS, scores, strict=True) if score > 0]
