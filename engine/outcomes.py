"""The offers worth considering, found without listing the whole outcome space."""

from collections.abc import Callable, Sequence
from math import floor, log10

import numpy as np
from numpy.typing import NDArray

from engine.game import Issue, Offer, Value
from engine.ports import Floats
from engine.value import Valuer

LEVELS = 40
KEPT = 120
Part = Callable[[int, Value], float]


def round_step(span: float) -> float:
    """The step a person would use to cover `span` in at most `LEVELS` moves."""
    least = max(span, 1e-4) / LEVELS
    power = 10.0 ** floor(log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def counted(issue: Issue) -> bool:
    """Whole bounds suggest a thing that comes in whole units: packs, days."""
    low, high = issue.bounds or (0.5, 0.5)
    return low == int(low) and high == int(high) and (issue.kind == "share" or high - low > 1)


def step_of(issue: Issue, span: float) -> float:
    if issue.step:
        return issue.step * max(1, -(-span // (issue.step * LEVELS * 2)))
    return max(round_step(span), counted(issue))


def rounded(issue: Issue, figure: float) -> float:
    """A figure with no more precision than a person would give it."""
    figure = float(f"{figure:.4g}")
    step = issue.step or (
        1 if counted(issue) and issue.bounds and issue.bounds[1] <= 1000 else None
    )
    return round(round(figure / step) * step, 6) + 0.0 if step else figure


def levels(issue: Issue, low: float, high: float) -> list[Value]:
    """Round figures from `low` to `high`."""
    step = step_of(issue, high - low)
    steps = np.arange(np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9) + 1)
    ends = [end for end in issue.bounds or () if low <= end <= high]
    found: set[float] = {*((steps * step).round(6) + 0.0).tolist(), *ends}
    return [*sorted(found or ({low, high} if low <= high else ()))]


def frontier(
    names: Sequence[str],
    choices: Sequence[Sequence[Value]],
    mine: Part,
    theirs: Part,
    most: int = KEPT,
) -> list[Offer]:
    """Offers that no other beats for both sides, best for me first.

    Values add up over issues, so the frontier grows an issue at a time, thinned as it goes.
    """
    picks = np.zeros((1, 0), int)
    totals = np.zeros((1, 2))
    for index, values in enumerate(choices):
        if not values:
            return []
        parts = np.array([(mine(index, value), theirs(index, value)) for value in values])
        totals = (totals[:, None] + parts).reshape(-1, 2)
        kept = _undominated(totals, most)
        totals = totals[kept]
        picks = np.column_stack([picks[kept // len(values)], kept % len(values)])
    return [
        {name: values[pick] for name, values, pick in zip(names, choices, row, strict=True)}
        for row in picks.tolist()
    ]


def efficient(mine: Valuer, theirs: Valuer, fineness: int) -> list[Offer]:
    """The frontier of deals that both sides could take; empty unless both sides' values are known."""
    issues = mine.terms.issues
    choices: list[list[Value]] = []
    for index, issue in enumerate(issues):
        if not (mine.knows(index) and theirs.knows(index)):
            return []
        limits = [side.side.prefs[issue.name].limit for side in (mine, theirs)]
        ends = issue.bounds or sorted(limit for limit in limits if limit is not None)
        if issue.options:
            choices.append([*issue.options])
        elif len(issues) > 1:
            choices.append(levels(issue, ends[0], ends[-1]))
        else:
            figures = np.linspace(ends[0], ends[-1], fineness + 1).tolist()
            choices.append([*{rounded(issue, figure) for figure in figures}])
        choices[-1] = [
            value
            for value in choices[-1]
            if not (mine.breaks_limit(index, value) or theirs.breaks_limit(index, value))
        ]
    offers = frontier(
        mine.terms.names,
        choices,
        lambda index, value: mine.part(index, value) or 0.0,
        lambda index, value: theirs.part(index, value) or 0.0,
        fineness + 1,
    )
    return [offer for offer in offers if not mine.too_low(offer) and not theirs.too_low(offer)]


def _undominated(totals: Floats, most: int) -> NDArray[np.intp]:
    mine, theirs = totals.round(9).T
    order = np.lexsort((-theirs, -mine))
    best_before = np.maximum.accumulate(np.r_[-np.inf, theirs[order][:-1]])
    kept = order[theirs[order] > best_before]
    if len(kept) > most:
        marks = np.linspace(mine[kept[0]], mine[kept[-1]], most)
        kept = kept[np.unique(np.searchsorted(-mine[kept], -marks).clip(max=len(kept) - 1))]
    return np.asarray(kept)
