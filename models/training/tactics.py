"""Fits the tactic labeller on the shipped encoder, with thresholds chosen by cross-validation."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from engine.game import Negotiation
from engine.view import terms_of
from models.embedded import load_arrays, load_text
from models.evaluation.tactics import f1
from models.text.tactics import TACTICS
from models.training.export import save_arrays

CUTS = np.linspace(-2.5, 1, 15)


def train_tactics(games: Sequence[Negotiation], out: Path) -> None:
    text = load_text(out)
    labelled = [
        (n, g, turn) for n, g in enumerate(games) for turn in g.turns if turn.tactics and turn.text
    ]
    rows = np.stack(
        [text.tactic_features(terms_of(game), turn.text or "") for _, game, turn in labelled]
    )
    groups, weights, biases = [number for number, *_ in labelled], [], []
    for name in TACTICS:
        truth = np.array([name in (turn.tactics or ()) for *_, turn in labelled])
        model = LogisticRegression(C=0.1, max_iter=200, tol=1e-3)
        scores = cross_val_predict(
            model, rows, truth, groups=groups, cv=GroupKFold(3), method="decision_function"
        )
        cut = max(CUTS, key=lambda cut: f1(np.c_[scores > cut, truth] * 1.0)[0])
        model.fit(rows, truth)
        weights.append(model.coef_[0])
        biases.append(model.intercept_[0] - cut)
    heads = {"tactics.weights": np.stack(weights, 1), "tactics.bias": np.array(biases)}
    save_arrays(out / "text.npz", load_arrays(out / "text.npz") | heads)
