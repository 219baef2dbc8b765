"""`parley eval voice`: how often a language model's wording states exactly the decided move."""

from collections.abc import Iterable
from random import Random

from engine import scenario
from engine.bots.bot import Bot
from engine.bots.styles import Opponent
from engine.drafts import draft
from engine.game import Turn
from engine.phrasing import phrased
from engine.ports import Models
from engine.state import State, advance, stated_move
from engine.view import terms_of, view_of
from models.evaluation.scores import Report, Tally, mean


def evaluate_voice(cases: Iterable[int], models: Models) -> Report:
    tallies = {"a bot's message": Tally(), "a draft": Tally()}
    for number in cases:
        game, rng = scenario.load(scenario.BUNDLED[number // 2 % 6], number), Random(number)
        opponent = Opponent(rng.choice(["conceder", "hardliner", "tit-for-tat"]), seed=number)
        turns: list[Turn] = []
        before = state = State()
        while state.status == "open" and len(turns) <= number % 5:
            turns.append(Bot(view_of(game, len(turns) % 2), opponent, models).reply(turns, state))
            before, state = state, advance(game.rules, state, stated_move(turns[-1]))
        terms, turn, mine = terms_of(game), turns[-1], bool(number % 2)
        manner = "warm" if mine else opponent.tactics.manner
        turn = draft(terms, before, turn, "neutral", "chat", None) if mine else turn
        worded = phrased(models, terms, before, turn, manner, for_user=mine)
        tallies["a draft" if mine else "a bot's message"].add(
            number, worded is not turn, worded != turn
        )
    rows = {
        name: {
            "passes": tally.score(lambda c: mean(c[:, :1])),
            "and differs": tally.score(lambda c: mean(c[:, 1:])),
        }
        for name, tally in tallies.items()
    }
    return Report("Wording, within two tries", rows)
