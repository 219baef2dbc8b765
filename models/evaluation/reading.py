"""`parley eval reading`: whether the deal can be recovered from the messages alone."""

from collections import defaultdict
from collections.abc import Iterable

from engine.game import Negotiation, Offer
from engine.numbers import find_numbers
from engine.ports import Models
from engine.state import State, advance
from engine.view import terms_of
from models.evaluation.scores import Report, Tally, mean
from models.labels import accepted_offer

PLAUSIBLE = (0.3, 1.5)


def evaluate_reading(games: Iterable[Negotiation], models: Models) -> list[Report]:
    tallies: dict[str, Tally] = defaultdict(Tally)
    for number, game in enumerate(games):
        deal, turns = accepted_offer(game), [turn for turn in game.turns if not turn.stated]
        if not deal or not turns:
            continue
        terms, state = terms_of(game), State()
        for turn in turns:
            state = advance(game.rules, state, models.reader.read(terms, state, turn))
        tallies[models.name].add(number, _same(state.table, deal))
        issue = game.issues[0]
        if len(game.issues) == 1 and issue.reference:
            said = [n.values[0] for turn in turns for n in find_numbers(turn.text or "")]
            prices = [p for p in said if PLAUSIBLE[0] <= p / issue.reference <= PLAUSIBLE[1]]
            tallies["last plausible number"].add(number, prices[-1:] == [deal[issue.name]])
            tallies["the price was said at all"].add(number, deal[issue.name] in said)
    rows = {name: {"deals recovered": tally.score(mean)} for name, tally in tallies.items()}
    return [Report("Reading offers", rows)]


def _same(table: Offer, deal: Offer) -> bool:
    return all(table.get(name) == value for name, value in deal.items())
