"""`parley eval beliefs`: priorities, leanings and limits against the corpus's labels."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

import numpy as np

from engine.advisor import Advisor
from engine.beliefs import leanings
from engine.beliefs.priorities import posterior
from engine.game import Negotiation
from engine.ports import Models
from engine.replay import Replayer, positions
from engine.view import view_of
from models.evaluation.priorities import PriorityScores
from models.evaluation.scores import Report, Score, Tally, hit, mean, median
from models.evaluation.variations import renamed, rescaled
from models.labels import true_limit

# How often both sides share a top issue in CaSiNo's training dialogues.
PAIRING = 0.5
PUBLISHED = {
    "casino": {
        "BOND 8B teacher (paper)": {"Brier": 0.085, "early order": 0.538, "early top": 0.762},
        "BOND 8B student (paper)": {"Brier": 0.114},
        "70B prompted (paper)": {"Brier": 0.194, "early order": 0.373, "early top": 0.630},
    },
    "dond": {"BOND, untrained on it (paper)": {"order after 2": 0.51}},
}


def evaluate_beliefs(games: Iterable[Negotiation], models: Models, chosen: Models) -> list[Report]:
    """`chosen` are scored beside the embedded `models`, if they are others."""
    systems: dict[str, PriorityScores] = defaultdict(PriorityScores)
    tallies: dict[str, Tally] = defaultdict(Tally)
    replayer, corpus = Replayer(models, 0), ""
    for number, game in enumerate(games):
        corpus = (game.id or "").split("-")[0]
        if len(game.issues) > 1:
            for name, variant in _variants(game, models.name, corpus).items():
                _score_priorities(
                    number, variant, models, systems[name], tallies if variant is game else None
                )
            if chosen.name != models.name:
                _score_priorities(number, game, chosen, systems[chosen.name], None)
            flat = posterior(np.zeros((len(game.issues),) * 2))
            for seat in (0, 1):
                systems["uniform"].add(number, game, seat, [flat] * (len(game.turns) + 1))
        else:
            _score_limits(number, rescaled(game, Random(number)), replayer, tallies)
    priorities = Report("Priorities", {name: system.scores() for name, system in systems.items()})
    for name, figures in PUBLISHED.get(corpus, {}).items():
        priorities.rows[name] = {measure: Score(figure) for measure, figure in figures.items()}
    options = {
        name: {"right at the end": tallies[name].score(mean)} for name in ("leaning", "chance")
    }
    limits = {
        stage: {
            "inside 80% range": tallies[f"{stage} inside"].score(mean),
            "width / limit": tallies[f"{stage} width"].score(median),
        }
        for stage in ("prior", "after their offers")
    }
    return [
        priorities,
        Report("Favourite option", options),
        Report("Limits, rescaled at random", limits),
    ]


def _variants(game: Negotiation, name: str, corpus: str) -> dict[str, Negotiation]:
    variants = {name: game}
    if corpus == "casino":
        rules = game.rules.model_copy(update={"shared_top": PAIRING})
        variants["with the pairing prior"] = game.model_copy(update={"rules": rules})
        variants["issues renamed"] = renamed(game)
    return variants


def _score_priorities(
    number: int,
    game: Negotiation,
    models: Models,
    system: PriorityScores,
    tallies: dict[str, Tally] | None,
) -> None:
    for about in (0, 1):
        advisor = Advisor(view_of(game, 1 - about), models)
        course = list(positions(game, advisor))
        system.add(number, game, about, [position.priorities for position in course])
        for index, chances in leanings.chances(advisor.view.terms, course[-1].leanings).items():
            pref = game.sides[about].prefs.get(game.issues[index].name)
            if tallies is not None and pref and pref.options:
                truth = list(chances).index(max(pref.options, key=pref.options.__getitem__))
                tallies["leaning"].add(number, hit(np.array([*chances.values()]), truth))
                tallies["chance"].add(number, 1 / len(chances))


def _score_limits(
    number: int, game: Negotiation, replayer: Replayer, tallies: dict[str, Tally]
) -> None:
    for about in (0, 1):
        truth = true_limit(game, about)
        if not truth or game.rules.public_values or game.issues[0].kind != "number":
            continue
        advisor = replayer.advisor(game, 1 - about)
        for position in positions(game, advisor):
            move = position.state.last
            if move and (move.by, move.act) != (about, "offer"):
                continue
            if found := advisor.outlook(position).limit:
                stage = "after their offers" if move else "prior"
                tallies[f"{stage} inside"].add(number, found.low <= truth <= found.high)
                tallies[f"{stage} width"].add(number, (found.high - found.low) / abs(truth))
