"""The text-tabular method's table: a row per decision, in blocks."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from engine.advisor import Advisor
from engine.forecast import RESPONSES, Situation
from engine.game import Negotiation, Offer
from engine.history import Profile
from engine.ports import Floats, Models
from engine.replay import positions
from engine.view import Terms, view_of
from models.forecast.cases import Decision, decisions
from models.forecast.features import context, issue_row
from models.forecast.observer import OFFER_CUE, RESPONSE_CUE, Observer, scene

BLOCKS = ("game", "text", "observer", "identity")
COMPONENTS = {"text": 5, "observer": 12}
Row = dict[str, Floats]


@dataclass(frozen=True)
class Builder:
    embed: Callable[[Terms, str], Floats]
    observer: Observer | None = None

    def response_rows(
        self,
        situation: Situation,
        worths: Iterable[float],
        offer: Offer | None,
        message: str | None,
    ) -> list[Row]:
        """One row for each worth that the offer might have to them."""
        shared, trails = (
            self._shared(situation, offer, message, RESPONSE_CUE),
            situation.state.trails,
        )
        marks = [
            situation.gauge.worth(trail.last) if trail.count else np.nan
            for trail in (trails[situation.seat], trails[1 - situation.seat])
        ]
        marks += [0.0, np.nan if situation.floor is None else situation.floor]
        return [
            shared | {"game": np.r_[shared["game"], np.nan_to_num(w - np.array(marks))]}
            for w in worths
        ]

    def offer_rows(self, situation: Situation) -> list[tuple[Row, float]]:
        """Per issue, its row and the place from which their next figure is measured."""
        shared = self._shared(situation, None, None, OFFER_CUE)
        issues = (issue_row(situation, index) for index in range(len(situation.terms.issues)))
        return [(shared | {"game": np.r_[shared["game"], row]}, start) for row, start in issues]

    def _shared(
        self, situation: Situation, offer: Offer | None, message: str | None, cue: str
    ) -> Row:
        # Their past enters as rows of its own, not as a summary.
        row = {"game": context(replace(situation, profile=Profile(), alike=Profile()))}
        said = [text for _, text in situation.dialogue[-1 if message else -2 :]] + [message or ""]
        row["text"] = np.mean(
            [self.embed(situation.terms, text) for text in said if text]
            or [self.embed(situation.terms, "")],
            0,
        )
        if self.observer:
            row["observer"] = self.observer.states(scene(situation, offer, message), cue)
        return row


@dataclass(frozen=True)
class Case:
    """A decision as rows. With a counteroffer, each of its figures is a row too."""

    agent: str | None
    response: tuple[Row, float]
    offers: list[tuple[Row, float]]


def case_of(builder: Builder, advisor: Advisor, decision: Decision) -> Case:
    situation = decision.situation
    worth = situation.gauge.worth(decision.offer)
    (row,) = builder.response_rows(situation, [worth], decision.offer, decision.message)
    offers = []
    if decision.counter:
        after = advisor.situation(decision.position)
        for index, (issue, start) in enumerate(builder.offer_rows(after)):
            figure = decision.counter.get(after.terms.names[index])
            if isinstance(figure, float) and after.gauge.axes[index].slope:
                offers.append((issue, after.gauge.place(index, figure) - start))
    return Case(advisor.view.theirs.agent, (row, list(RESPONSES).index(decision.response)), offers)


def decisions_in(game: Negotiation, seat: int, models: Models) -> list[tuple[Advisor, Decision]]:
    """The decisions of the side in `seat`."""
    advisor = Advisor(view_of(game, 1 - seat), models)
    return [(advisor, case) for case in decisions(advisor, [*positions(game, advisor)])]


def source_cases(
    builder: Builder, games: Sequence[Negotiation], models: Models, most: int
) -> list[Case]:
    """Up to `most`, taking each agent's games in turn so that none crowds out the rest."""
    seats: dict[str | None, list[tuple[Negotiation, int]]] = {}
    for game in Random(0).sample(games, len(games)):
        for seat in (0, 1):
            seats.setdefault(game.sides[seat].agent, []).append((game, seat))
    turns = sorted(
        (rank, n, own) for n, own in enumerate(seats.values()) for rank in range(len(own))
    )
    found: list[Case] = []
    for rank, _, own in turns:
        if len(found) >= most:
            break
        found += [case_of(builder, *pair) for pair in decisions_in(*own[rank], models)]
    return found[:most]


class Columns:
    """Turns rows into a matrix. The wide blocks are reduced by a PCA of the training rows alone."""

    def __init__(self, training: Sequence[Row], blocks: Collection[str]) -> None:
        from sklearn.decomposition import PCA

        self._blocks = [block for block in BLOCKS if block in blocks and block in training[0]]
        self._reductions = {}
        for block in COMPONENTS.keys() & self._blocks:
            wide = np.stack([row[block] for row in training])
            if np.ptp(wide, axis=0).any():
                reduction = PCA(
                    min(COMPONENTS[block], len(wide)), svd_solver="randomized", random_state=0
                )
                self._reductions[block] = reduction.fit(wide)
            else:
                self._blocks.remove(block)

    def of(self, rows: Sequence[Row]) -> Floats:
        parts = {block: np.stack([row[block] for row in rows]) for block in self._blocks}
        parts |= {block: pca.transform(parts[block]) for block, pca in self._reductions.items()}
        return np.hstack([*parts.values()])
