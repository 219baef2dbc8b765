"""Made-up inputs of any size. No two messages are alike, so that no cache can help."""

from random import Random

from engine import scenario
from engine.game import Negotiation, Turn
from engine.outcomes import levels
from engine.view import terms_of
from engine.wording import spoken

REASONS = ["Our budget is tight", "I spoke to my partner", "The team met", "I checked the market"]


def eight_issues():
    names = ["rent", "deposit", "parking", "storage", "cleaning", "insurance", "repairs", "fees"]
    issues = [{"name": name, "kind": "number", "min": 0, "max": 5000} for name in names]
    sides = [
        {
            "prefs": {
                name: {"wants": wants, "weight": weight}
                for name, weight in zip(names, weights, strict=True)
            },
            "walk_away": 10,
        }
        for wants, weights in (("low", range(1, 9)), ("high", range(8, 0, -1)))
    ]
    return Negotiation.model_validate(
        {"issues": issues, "sides": sides, "rules": {"max_turns": 24}}
    )


def turns(game, count, seed=0, worded=True):
    rng, terms = Random(seed), terms_of(game)
    for number in range(count):
        offer = {
            i.name: rng.choice(i.options or levels(i, *(i.bounds or (9000, 14000))))
            for i in game.issues
        }
        text = f"{rng.choice(REASONS)} on day {rng.randrange(999)}. How about {spoken(terms, offer, number % 2)}?"
        yield (
            Turn(by=number % 2, text=text)
            if worded
            else Turn(by=number % 2, act="offer", offer=offer)
        )


def talk(name, count, seed=0, worded=True):
    game = scenario.load(name, seed)
    rules = game.rules.model_copy(update={"max_turns": None})
    game = game.with_side(1, agent=f"Seller {seed % 500}")
    return game.model_copy(
        update={
            "turns": tuple(turns(game, count, seed, worded)),
            "rules": rules,
            "id": f"talk-{seed}",
        }
    )


def whatsapp(count):
    lines = talk("used-car", count).turns
    return "".join(
        f"14/02/2027, {n // 60 % 24}:{n % 60:02} - {('Ana', 'Bo')[t.by]}: {t.text}\n"
        for n, t in enumerate(lines)
    )
