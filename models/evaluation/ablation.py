"""What each block of the table adds, beside a language model prompted with the same games.

Each agent is learned from other agents' rows and its first K games, and scored on later ones.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from engine.advisor import Advisor
from engine.forecast import as_range
from engine.game import Negotiation
from engine.ports import Models
from engine.wording import summary
from models.evaluation.decisions import HISTORIES, DecisionScores
from models.evaluation.scores import Report
from models.forecast.cases import Decision
from models.forecast.learners import Learner
from models.forecast.observer import RESPONSE_CUE, scene
from models.forecast.table import BLOCKS, Builder, Case, case_of, decisions_in, source_cases
from models.forecast.tabular import Fitted
from models.language.interface import LanguageModel

MOST_AGENTS = 12
SCORED_EACH = 40
Pairs = list[tuple[Advisor, Decision]]


def evaluate_blocks(
    games: Sequence[Negotiation],
    models: Models,
    learner: Learner,
    builder: Builder,
    prompted: LanguageModel | None,
    progress: Callable[[Iterable[Any]], Iterable[Any]],
) -> Report:
    seats = defaultdict(list)
    for number, game in enumerate(games):
        for seat, side in enumerate(game.sides):
            seats[side.agent].append((number, seat))
    k = HISTORIES[-1]
    agents = [agent for agent, own in seats.items() if agent and len(own) > k][:MOST_AGENTS]
    used = {number for agent in agents for number, _ in seats[agent][: k + SCORED_EACH]}
    spare = [game for number, game in enumerate(games) if number not in used]
    source = source_cases(builder, spare, models, learner.source_rows) if agents else []
    blocks = [block for block in BLOCKS if block != "observer" or builder.observer]
    variants = {"every block": blocks} | {f"without {b}": set(blocks) - {b} for b in blocks}
    systems: dict[str, DecisionScores] = defaultdict(DecisionScores)
    for agent in progress(agents):
        first = {number for number, _ in seats[agent][:k]}
        talks = [
            (n, decisions_in(games[n], seat, models)) for n, seat in seats[agent][: k + SCORED_EACH]
        ]
        past = [pair for n, pairs in talks if n in first for pair in pairs]
        later = [
            (n, *pair) for n, pairs in talks if n not in first for pair in pairs if pair[1].direct
        ]
        own, others = (
            [case_of(builder, *pair) for pair in past],
            [c for c in source if c.agent != agent],
        )
        cases = [case_of(builder, advisor, decision) for _, advisor, decision in later]
        for name, kept in variants.items() if later else ():
            _score(systems[name], Fitted(learner, others, own, kept), later, cases)
        for number, advisor, decision in later:
            systems[f"{models.name}, K = 0"].add(number, advisor, decision)
            if prompted:
                chance = _prompted(prompted, past, decision)
                system = systems[f"{prompted.description.name}, prompted"]
                system.response(number, chance, decision.response == "accept")
    title = f"The table with {learner.name}, K = {k}"
    return Report(title, {name: system.scores() for name, system in systems.items()})


def _score(
    system: DecisionScores,
    fitted: Fitted,
    later: list[tuple[int, Advisor, Decision]],
    cases: list[Case],
) -> None:
    if fitted.responses:
        chances = fitted.responses([case.response[0] for case in cases])[:, 0].tolist()
        for (number, _, decision), chance in zip(later, chances, strict=True):
            system.response(number, chance, decision.response == "accept")
    single = [
        (*where, case.offers[0])
        for where, case in zip(later, cases, strict=True)
        if len(case.offers) == 1
    ]
    if single and fitted.offers:
        steps = fitted.offers([row for *_, (row, _) in single])
        for (number, advisor, decision, (_, step)), guess in zip(single, steps, strict=True):
            gauge = advisor.situation(decision.position).gauge
            figure = float((decision.counter or {})[gauge.terms.names[0]])
            if found := as_range(gauge, 0, gauge.place(0, figure) - step + guess):
                system.offer(number, advisor, 0, found, figure)


def _prompted(model: LanguageModel, past: Pairs, decision: Decision) -> float:
    examples = "".join(
        f"Offered {summary(d.situation.terms, d.offer, d.situation.seat)}: "
        f"{'accepted' if d.response == 'accept' else 'refused'}.\n"
        for _, d in past[-40:]
    )
    now = scene(decision.situation, decision.offer, decision.message)
    found = model.probe(
        f"Your earlier decisions:\n{examples}\n{now}", [RESPONSE_CUE], [" Yes", " No"]
    )
    return float(np.exp(found.scores[0, 0] - np.logaddexp.reduce(found.scores[0])))
