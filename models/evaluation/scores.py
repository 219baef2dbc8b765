"""Measures, with intervals from resampling whole negotiations."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from engine.ports import Floats

RESAMPLES = 500


@dataclass(frozen=True)
class Score:
    value: float
    # A 95% bootstrap interval, and the number of cases; absent for a published figure.
    low: float | None = None
    high: float | None = None
    cases: int | None = None
    standard_error: float | None = None


@dataclass
class Report:
    title: str
    # System, then measure.
    rows: dict[str, dict[str, Score | None]] = field(default_factory=dict)


class Tally:
    """Cases grouped by negotiation, since those of one negotiation are not independent."""

    def __init__(self) -> None:
        self._groups: dict[int, list[Sequence[float]]] = {}

    def add(self, negotiation: int, *figures: float) -> None:
        self._groups.setdefault(negotiation, []).append(figures)

    def score(self, measure: Callable[[Floats], float]) -> Score | None:
        groups = [np.array(group, float) for group in self._groups.values()]
        if not groups:
            return None
        cases = np.concatenate(groups)
        owners = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        rng = np.random.default_rng(0)
        resampled = []
        for _ in range(RESAMPLES if len(cases) < 20_000 else RESAMPLES // 5):
            counts = np.bincount(rng.integers(len(groups), size=len(groups)), minlength=len(groups))
            resampled.append(measure(cases.repeat(counts[owners], 0)))
        if np.isnan(value := measure(cases)):
            return None
        low, high = np.nanquantile(resampled, [0.025, 0.975]).tolist()
        return Score(value, low, high, len(cases), float(np.nanstd(resampled)))


def mean(cases: Floats) -> float:
    """Of the first figure, weighted by the second if there is one."""
    return float(np.average(cases[:, 0], weights=cases[:, 1] if cases.shape[1] > 1 else None))


def median(cases: Floats) -> float:
    return float(np.median(cases[:, 0]))


def calibration_error(cases: Floats) -> float:
    """Of (chance, happened) pairs: the mean gap between the two, over ten equal bins."""
    bins = np.minimum((cases[:, 0] * 10).astype(int), 9)
    return float(np.abs(np.bincount(bins, cases[:, 0] - cases[:, 1])).sum() / len(cases))


def auc(cases: Floats) -> float:
    """Of (chance, happened) pairs: how often what happened outranks what did not."""
    happened = cases[:, 1] > 0
    if happened.all() or not happened.any():
        return float("nan")
    others = np.sort(cases[~happened, 0])
    below = [np.searchsorted(others, cases[happened, 0], side) for side in ("left", "right")]
    return float(np.mean(below) / len(others))


def hit(chances: Floats, truth: int) -> float:
    """Whether the likeliest answer is right; a tie shares the credit."""
    best = chances >= chances.max() - 1e-9
    return float(best[truth] / best.sum())
