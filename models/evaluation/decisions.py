"""`parley eval decisions`: their response and next offer, as `analyze --history K` gives them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from engine.advisor import Advisor
from engine.forecast import Range, Situation, as_range
from engine.game import Negotiation, Pref
from engine.ports import Models
from engine.replay import Replayer, positions
from models.evaluation.scores import Report, Score, Tally, auc, calibration_error, mean
from models.forecast.cases import Decision, decisions

HISTORIES = (0, 2, 4, 8, 16)
MEASURES = {"AUC": auc, "calibration": calibration_error, "offer error": mean, "inside 80%": mean}


class DecisionScores:
    def __init__(self) -> None:
        self._tallies: dict[str, Tally] = defaultdict(Tally)

    def response(self, number: int, chance: float, accepted: bool) -> None:
        for measure in ("AUC", "calibration"):
            self._tallies[measure].add(number, chance, accepted)

    def offer(self, number: int, advisor: Advisor, index: int, found: Range, figure: float) -> None:
        issue = advisor.view.terms.issues[index]
        limit = advisor.view.mine.prefs.get(issue.name, Pref()).limit
        span = issue.bounds and issue.bounds[1] - issue.bounds[0]
        if scale := issue.total or issue.reference or limit or span:
            self._tallies["offer error"].add(number, abs(found.median - figure) / abs(scale))
        self._tallies["inside 80%"].add(number, found.low <= figure <= found.high)

    def add(self, number: int, advisor: Advisor, case: Decision, *, text: bool = True) -> None:
        def shown(situation: Situation) -> Situation:
            return situation if text else replace(situation, heard="")

        forecaster, message = (
            advisor.models.forecaster,
            case.message if text else case.message and "",
        )
        chance = forecaster.respond(shown(case.situation), [case.offer], message)[0, 0]
        self.response(number, float(chance), case.response == "accept")
        if case.counter:
            after = shown(advisor.situation(case.position))
            for index, places in enumerate(forecaster.next_offer(after)):
                figure = case.counter.get(after.terms.names[index])
                if isinstance(figure, float) and (found := as_range(after.gauge, index, places)):
                    self.offer(number, advisor, index, found, figure)

    def scores(self) -> dict[str, Score | None]:
        return {name: self._tallies[name].score(measure) for name, measure in MEASURES.items()}


def evaluate_decisions(
    games: Iterable[Negotiation], models: Models, scored: Callable[[Negotiation], bool]
) -> list[Report]:
    """Games that are not `scored` still count toward profiles, as earlier talks would."""
    known: dict[str, DecisionScores] = defaultdict(DecisionScores)
    strangers: dict[str, DecisionScores] = defaultdict(DecisionScores)
    replayer = Replayer(models, HISTORIES[-1])
    for number, game in enumerate(games):
        if not scored(game) and not any(side.agent for side in game.sides):
            continue
        for seat in (0, 1):
            plain = replayer.advisor(game, seat, 0)
            course = list(positions(game, plain))
            if not scored(game):
                break
            for case in decisions(plain, course):
                kind = "stated moves" if case.direct else "moves read from text"
                strangers[kind].add(number, plain, case)
            if replayer.earlier_talks(game.sides[1 - seat].agent) == HISTORIES[-1]:
                for history in HISTORIES:
                    advisor = replayer.advisor(game, seat, history)
                    for case in (case for case in decisions(advisor, course) if case.direct):
                        known[f"K = {history}"].add(number, advisor, case)
                        if history == HISTORIES[-1]:
                            known[f"K = {history}, no text"].add(number, advisor, case, text=False)
        replayer.remember(game, [p.state.last for p in course if p.state.last])
    return [
        Report(title, {name: system.scores() for name, system in systems.items()})
        for title, systems in (
            ("Counterparts with 16 earlier talks", known),
            ("Everyone, as a stranger", strangers),
        )
    ]
