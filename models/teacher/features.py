"""What the frozen model makes of each issue. Training and use both come this way."""

import numpy as np

from engine.ports import Floats
from engine.view import Terms
from models.language.interface import LanguageModel, as_data
from models.language.transcript import SPEAKERS, Lines, as_prompt

RANKS = (" high", " moderate", " low")
DEPTHS = (0.56, 0.69, 0.81)


def issue_features(model: LanguageModel, terms: Terms, lines: Lines, about: int) -> Floats:
    """Per issue, its scores and hidden states, less their mean over the issues.

    An ordering's score is a sum over its issues, so one batch scores every ordering at once.
    """
    prefix = f"{as_prompt(terms, lines)}\nSo {SPEAKERS[about]}'s need for"
    cues = [f" {as_data(name.lower(), 60)} is" for name in terms.names]
    found = model.probe(prefix, cues, RANKS, model.description.layers_at(DEPTHS))
    scores = found.scores - np.logaddexp.reduce(found.scores, 1, keepdims=True)
    features = np.hstack([scores, found.states.reshape(len(cues), -1)]).astype(np.float32)
    return np.asarray(features - features.mean(0))
