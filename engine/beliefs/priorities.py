"""The posterior over the order in which the counterpart ranks the issues."""

from dataclasses import dataclass
from functools import cache
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.ports import Floats

LISTED_UP_TO = 5
EXACT_UP_TO = 10


@dataclass(frozen=True)
class Priorities:
    # The chance of each issue (row) holding each rank (column).
    ranks: Floats
    # The chance of each row of `orderings`; None where there are too many to list.
    orders: Floats | None

    @property
    def top(self) -> Floats:
        return self.ranks[:, 0]


@cache
def orderings(issues: int) -> NDArray[np.int64]:
    """Every ordering, as issue indices from first to last."""
    return np.array(list(permutations(range(issues))))


def order_scores(log_ranks: Any) -> Any:
    """Sum per-issue rank scores into a score per ordering; leading axes pass through."""
    issues = log_ranks.shape[-1]
    return log_ranks[..., orderings(issues), np.arange(issues)].sum(-1)


def favouring(issues: int, first: list[int], chance: float) -> Floats:
    """A log prior under which one of the issues in `first` ranks first with `chance`."""
    prior = np.zeros((issues, issues), np.float32)
    if 0 < len(first) < issues:
        prior[first, 0] = np.log(chance / (1 - chance) * (issues - len(first)) / len(first))
    return prior


def posterior(log_ranks: Floats) -> Priorities:
    issues = len(log_ranks)
    if issues > LISTED_UP_TO:
        return Priorities((_exact if issues <= EXACT_UP_TO else _balanced)(log_ranks), None)
    scores = order_scores(log_ranks.astype(float))
    orders = np.exp(scores - scores.max())
    orders /= orders.sum()
    ranks = [np.bincount(holders, orders, issues) for holders in orderings(issues).T]
    return Priorities(np.stack(ranks, axis=1), orders)


def _odds(log_ranks: Floats) -> Floats:
    odds: Floats = np.exp(log_ranks.astype(float) - log_ranks.max(1, keepdims=True))
    return odds


def _exact(log_ranks: Floats) -> Floats:
    """Sums over the sets of issues ranked so far, of which there are far fewer than orderings."""
    odds, issues = _odds(log_ranks), len(log_ranks)
    sets, bits = np.arange(2**issues)[:, None], 1 << np.arange(issues)
    inside, toggled = sets & bits > 0, sets ^ bits
    # The weight of filling the first ranks with a set, and of filling the last ranks with it.
    first, last = ([(sets[:, 0] == 0) * 1.0] for _ in range(2))
    for rank in range(issues - 1):
        first.append(first[-1][toggled] * inside @ odds[:, rank])
        last.append(last[-1][toggled] * inside @ odds[:, -1 - rank])
    around = [first[r] @ (last[-1 - r][::-1][toggled] * ~inside) for r in range(issues)]
    ranks: Floats = odds * np.stack(around, 1)
    ranks /= ranks.sum(0)
    return ranks


def _balanced(log_ranks: Floats) -> Floats:
    """The factored posterior: Sinkhorn scaling gives each issue one rank and each rank one."""
    ranks = _odds(log_ranks)
    for _ in range(50):
        ranks /= ranks.sum(1, keepdims=True)
        ranks /= ranks.sum(0, keepdims=True)
    return ranks
