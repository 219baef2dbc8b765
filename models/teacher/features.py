"""What the frozen model makes of each issue. Training and use both come this way."""

from collections.abc import Sequence

import numpy as np

from engine.ports import Floats
from engine.view import Terms
from models.language.interface import LanguageModel, as_data
from models.language.transcript import SPEAKERS, Lines, as_prompt

RANKS = (" high", " moderate", " low")
DEPTHS = (0.56, 0.69, 0.81)


def issue_features(
    model: LanguageModel, terms: Terms, moments: Sequence[tuple[Lines, int]]
) -> Floats:
    """For each talk so far and the seat in question: per issue, its scores and hidden states.

    An ordering's score is a sum over its issues, so one batch scores every ordering at once.
    The mean over the issues is taken off, since only their order matters.
    """
    prompts = [as_prompt(terms, lines) for lines, _ in moments]
    shared = prompts[0] if all(p.startswith(prompts[0]) for p in prompts) else as_prompt(terms, ())
    cues = [
        f"{prompt[len(shared) :]}So {SPEAKERS[about]}'s need for {as_data(name.lower(), 60)} is"
        for prompt, (_, about) in zip(prompts, moments, strict=True)
        for name in terms.names
    ]
    found = model.probe(shared, cues, RANKS, model.description.layers_at(DEPTHS))
    scores = found.scores - np.logaddexp.reduce(found.scores, 1, keepdims=True)
    features = np.hstack([scores, found.states.reshape(len(cues), -1)]).astype(np.float32)
    features = features.reshape(len(moments), len(terms.names), -1)
    return np.asarray(features - features.mean(1, keepdims=True))
