"""Which option of each `choice` issue the counterpart prefers."""

from math import exp, log

from engine.state import Move, State
from engine.view import Terms

Scores = dict[tuple[int, str], float]
# Log likelihood ratios: people propose their favourite far more often than any other option.
PROPOSED = log(3)
WENT_ALONG = log(1.2)
PRAISED = log(4)
CAP = 4.0


def update(terms: Terms, scores: Scores, state: State, move: Move, liking: Scores) -> Scores:
    """The scores after a turn of theirs."""
    evidence = {key: PRAISED * degree for key, degree in liking.items()}
    own, other = state.trails[move.by], state.trails[1 - move.by]
    for index, name in enumerate(terms.names):
        option = (move.offer or {}).get(name)
        # Saying it again is not new evidence, and praising an offered option counts once.
        if isinstance(option, str) and all(offer.get(name) != option for offer in own.recent):
            weight = WENT_ALONG if other.last.get(name) == option else PROPOSED
            evidence[index, option] = max(weight, evidence.get((index, option), 0.0))
    return scores | {
        key: min(max(scores.get(key, 0.0) + weight, -CAP), CAP) for key, weight in evidence.items()
    }


def chances(terms: Terms, scores: Scores) -> dict[int, dict[str, float]]:
    found = {}
    for index, issue in enumerate(terms.issues):
        odds = {option: exp(scores.get((index, option), 0.0)) for option in issue.options}
        if issue.kind == "choice":
            found[index] = {option: share / sum(odds.values()) for option, share in odds.items()}
    return found


def places(leanings: dict[int, dict[str, float]]) -> dict[int, dict[str, float]]:
    """Expected scores from 0 to 1: the favourite gets 1, the others are spread below it."""
    found = {}
    for index, options in leanings.items():
        others = max(len(options) - 2, 0) / (2 * max(len(options) - 1, 1))
        found[index] = {option: p + (1 - p) * others for option, p in options.items()}
    return found
