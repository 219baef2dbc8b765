"""A forecaster fitted on other agents' rows and one counterpart's own, as in the paper."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property

import numpy as np

from engine.forecast import RESPONSES, Forecaster, Situation
from engine.game import Negotiation, Offer
from engine.gauge import SPAN
from engine.ports import Floats, Models
from models.forecast.learners import Learner, Predict
from models.forecast.table import (
    BLOCKS,
    Builder,
    Case,
    Columns,
    Row,
    case_of,
    decisions_in,
    source_cases,
)

WORTHS = np.r_[SPAN[0], np.linspace(-0.1, 1.1, 25), SPAN[1]]
FEWEST = 20
EARLIER = 16
Fit = Callable[[Sequence[Row]], Floats]


class Fitted:
    """Both tasks for one counterpart. Each is fitted once, when first asked."""

    def __init__(
        self,
        learner: Learner,
        source: list[Case],
        own: list[Case],
        blocks: Collection[str] = BLOCKS,
    ) -> None:
        self._learner, self._blocks = learner, blocks
        self._cases = [(case, 0.0) for case in source] + [(case, 1.0) for case in own]

    @cached_property
    def responses(self) -> Fit | None:
        """The chance of each of `RESPONSES`; None with too little to learn from."""
        pairs = [(case.response, theirs) for case, theirs in self._cases]
        seen = sorted({int(answer) for (_, answer), _ in pairs})
        fit = self._fit(self._learner.classifier, pairs) if len(seen) > 1 else None
        return fit and (lambda rows: fit(rows) @ np.eye(len(RESPONSES))[seen])

    @cached_property
    def offers(self) -> Fit | None:
        pairs = [(offer, theirs) for case, theirs in self._cases for offer in case.offers]
        return self._fit(self._learner.quantiles, pairs)

    def _fit(
        self,
        learn: Callable[[Floats, Floats], Predict],
        pairs: list[tuple[tuple[Row, float], float]],
    ) -> Fit | None:
        if len(pairs) < FEWEST:
            return None
        training = [row | {"identity": np.array([theirs])} for (row, _), theirs in pairs]
        columns = Columns(training, self._blocks)
        predict = learn(columns.of(training), np.array([answer for (_, answer), _ in pairs]))
        return lambda rows: predict(columns.of([row | {"identity": np.ones(1)} for row in rows]))


class TabularForecaster:
    """Limits, options and the planner's imagined rounds stay with the `fallback`, which is quick."""

    def __init__(self, fitted: Fitted, builder: Builder, fallback: Forecaster) -> None:
        self._fitted, self._builder, self._fallback = fitted, builder, fallback

    def respond(self, situation: Situation, offers: list[Offer], message: str | None) -> Floats:
        if situation.imagined or not self._fitted.responses:
            return self._fallback.respond(situation, offers, message)
        from sklearn.isotonic import isotonic_regression

        shown = offers[0] if len(offers) == 1 else None
        chances = self._fitted.responses(
            self._builder.response_rows(situation, WORTHS, shown, message)
        )
        accept = isotonic_regression(chances[:, 0])[:, None]
        others = chances[:, 1:] + 1e-6
        curves = np.hstack([accept, (1 - accept) * others / others.sum(1, keepdims=True)])
        worths = [situation.gauge.worth(offer) for offer in offers]
        return np.stack([np.interp(worths, WORTHS, curve) for curve in curves.T], 1)

    def next_offer(self, situation: Situation) -> list[Floats]:
        found = self._fallback.next_offer(situation)
        if situation.imagined or not self._fitted.offers:
            return found
        rows = self._builder.offer_rows(situation)
        steps = self._fitted.offers([row for row, _ in rows])
        return [
            found[index] if index in situation.leanings else start + steps[index]
            for index, (_, start) in enumerate(rows)
        ]

    def limit(self, situation: Situation) -> Floats:
        return self._fallback.limit(situation)


class Tabular:
    """Makes a forecaster for any counterpart from their earlier games."""

    def __init__(
        self, learner: Learner, builder: Builder, models: Models, source: Sequence[Negotiation]
    ) -> None:
        self._learner, self._builder, self._models = learner, builder, models
        self._source = source_cases(builder, source, models, learner.source_rows)
        self._latest: tuple[object, Forecaster] | None = None

    def forecaster(self, agent: str | None, earlier: Sequence[Negotiation]) -> Forecaster:
        games = [*earlier][-EARLIER:]
        if not self._latest or self._latest[0] != (agent, games):
            seats = [(g, seat) for g in games for seat in (0, 1) if g.sides[seat].agent == agent]
            found = (
                pair for game, seat in seats for pair in decisions_in(game, seat, self._models)
            )
            own = [case_of(self._builder, *pair) for pair in found]
            others = [case for case in self._source if not agent or case.agent != agent]
            fitted = Fitted(self._learner, others, own)
            self._latest = (
                (agent, games),
                TabularForecaster(fitted, self._builder, self._models.forecaster),
            )
        return self._latest[1]
