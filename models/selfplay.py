"""Games between bots of random temper, with values, scales and rules drawn widely.

No corpus has discounting, public values or varied known limits; these games supply them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import exp
from random import Random

from engine import scenario
from engine.bots.strategy import choose
from engine.bots.styles import LEVELS, STYLES, Opponent, Style
from engine.game import Issue, Negotiation, Pref, Rules, Side, Turn
from engine.menu import choices
from engine.state import Move, State, advance
from engine.value import Valuer
from engine.view import View, view_of

TALKS_EACH = 12
LONGEST = 30


@dataclass(frozen=True)
class Character:
    style: Style
    # How often it offers a package that merely suits it as well as the efficient one.
    carelessness: float

    def move(self, view: View, state: State, rng: Random) -> Move:
        move = choose(view, self.style, state, rng)
        if not move.offer or len(move.offer) == 1 or rng.random() >= self.carelessness:
            return move
        valuer = Valuer(view.terms, view.seat, view.mine)
        values = [choices(view, state, valuer, index) for index in range(len(move.offer))]
        offer, wanted = move.offer, valuer.gain(move.offer)
        for _ in range(40):
            changed = rng.sample(range(len(values)), 2)
            other = offer | {view.terms.names[i]: rng.choice(values[i]) for i in changed}
            offer = other if 0 <= valuer.gain(other) - wanted <= 0.1 * wanted else offer
        return replace(move, offer=offer)


def selfplay(games: int, seed: int) -> Iterator[Negotiation]:
    """Each named bot plays several games running, so that profiles have something to learn."""
    rng = Random(seed)
    for number in range(games):
        if number % TALKS_EACH == 0:
            regular, seat = _character(rng), rng.randrange(2)
            name = rng.choice([*scenario.BUNDLED, *[""] * 3])
            # Some sell the same thing on the same terms each time.
            habit = rng.randrange(10**9) if rng.random() < 0.4 else None
        draw = habit or rng.randrange(10**9)
        game = scenario.load(name, draw) if name else _haggle(Random(draw))
        sides = [*game.sides]
        sides[seat] = sides[seat].model_copy(update={"agent": f"bot-{seed}-{number // TALKS_EACH}"})
        rules = game.rules if name and rng.random() < 0.6 else _rules(rng)
        game = game.model_copy(
            update={"id": f"bots-{seed}-{number}", "sides": tuple(sides), "rules": rules}
        )
        stranger = _character(rng)
        # Someone must hold out, or nothing is learned about a deadline.
        if rng.random() < 0.5:
            firm = Style(
                "", exp(rng.uniform(1.5, 3.5)), rng.uniform(0.2, 0.8), 0, rng.uniform(0.6, 1)
            )
            stranger = replace(stranger, style=firm)
        yield _play(game, {seat: regular, 1 - seat: stranger}, rng)


def _character(rng: Random) -> Character:
    carelessness = rng.choice([0, 0.3, 1])
    if rng.random() < 0.3:
        name = rng.choice([name for name in STYLES if name != "expert"])
        return Character(Opponent(name, rng.choice([*LEVELS])).tactics, 0)
    style = Style(
        "",
        stubbornness=exp(rng.uniform(-1.4, 2.5)),
        reserve=rng.choice([0, rng.uniform(0, 0.4), rng.uniform(0, 0.8)]),
        reciprocity=rng.choice([0, 0, rng.random()]),
        opening=rng.choice([1, rng.uniform(0.35, 1), rng.uniform(0.1, 0.6)]),
        pride=rng.choice([0, rng.random(), 1]),
        temper=rng.choice([0, 0, 0, 0, rng.uniform(0, 0.2)]),
    )
    if rng.random() < 0.2:
        least = rng.uniform(0.1, 0.7)
        style = replace(style, reserve=least, content=least, pride=1)
    return Character(style, carelessness)


def _rules(rng: Random) -> Rules:
    first, second = (rng.choice([1, 1, 1, 0.95, 0.9, 0.8]) for _ in (0, 1))
    return Rules(
        max_turns=rng.choice([2, rng.randint(3, 12), rng.randint(10, 28), None, None]),
        discount=(first, second) if rng.random() < 0.4 else (1, 1),
        public_values=rng.random() < 0.25,
        messages=rng.random() < 0.75,
    )


def _haggle(rng: Random) -> Negotiation:
    listed = round(10 ** rng.uniform(1.7, 5))
    floor = listed * rng.uniform(0.45, 0.95)
    # Some markets are tight, as for a salary, and some loose, as for a used sofa.
    room = rng.choice([0.15, 0.4, 1])
    ceiling = floor * (1 + room * rng.uniform(-0.08, 0.7))
    issue = Issue(name="price", kind="number", reference=listed if rng.random() < 0.6 else None)
    prefs = [
        Pref(wants="high", limit=floor, target=floor * (1 + room * rng.uniform(0.2, 0.8))),
        Pref(wants="low", limit=ceiling, target=ceiling * (1 - room * rng.uniform(0.2, 0.6))),
    ]
    first, second = (Side(prefs={"price": pref}) for pref in rng.sample(prefs, 2))
    return Negotiation(issues=(issue,), sides=(first, second))


def _play(game: Negotiation, characters: dict[int, Character], rng: Random) -> Negotiation:
    views = [view_of(game, seat) for seat in (0, 1)]
    turns: list[Turn] = []
    state, by = State(), rng.randrange(2)
    while state.status == "open" and len(turns) < LONGEST:
        move = characters[by].move(views[by], state, rng)
        turns.append(Turn(by=by, act=move.act, offer=move.offer))
        state, by = advance(game.rules, state, move), 1 - by
    return game.model_copy(update={"turns": tuple(turns)})
