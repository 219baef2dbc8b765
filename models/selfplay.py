"""Games between bots of random temper, with values, scales and rules drawn widely.

No corpus has discounting, public values or varied known limits; these games supply them.
"""

from collections.abc import Iterator
from math import exp
from random import Random

from engine import scenario
from engine.bots.strategy import choose
from engine.bots.styles import STYLES, Style
from engine.game import Issue, Negotiation, Pref, Rules, Side, Turn
from engine.state import State, advance
from engine.view import view_of

TALKS_EACH = 8
LONGEST = 24


def selfplay(games: int, seed: int) -> Iterator[Negotiation]:
    """Each named bot plays several games running, so that profiles have something to learn."""
    rng = Random(seed)
    for number in range(games):
        if number % TALKS_EACH == 0:
            regular, seat = _style(rng), rng.randrange(2)
            name = rng.choice([*scenario.BUNDLED, *[""] * 5])
        game = scenario.load(name, rng.randrange(10**9)) if name else _haggle(rng)
        sides = [*game.sides]
        sides[seat] = sides[seat].model_copy(update={"agent": f"bot-{seed}-{number // TALKS_EACH}"})
        rules = game.rules if name and rng.random() < 0.5 else _rules(rng)
        game = game.model_copy(
            update={"id": f"bots-{seed}-{number}", "sides": tuple(sides), "rules": rules}
        )
        yield _play(game, {seat: regular, 1 - seat: _style(rng, erratic=True)}, 1 - seat, rng)


def _style(rng: Random, *, erratic: bool = False) -> Style:
    if not erratic and rng.random() < 0.5:
        return rng.choice(list(STYLES.values()))
    stubbornness, reciprocity = exp(rng.uniform(-1, 1.5)), rng.choice([0, rng.random()])
    return Style("", stubbornness, rng.uniform(0, 0.4), reciprocity, rng.uniform(0.35, 1))


def _rules(rng: Random) -> Rules:
    first, second = (rng.choice([1, 1, 1, 0.95, 0.9, 0.8]) for _ in (0, 1))
    return Rules(
        max_turns=rng.choice([2, 6, 11, 13, 20, None, None, None]),
        discount=(first, second) if rng.random() < 0.4 else (1, 1),
        public_values=rng.random() < 0.25,
        messages=rng.random() < 0.75,
    )


def _haggle(rng: Random) -> Negotiation:
    listed = round(10 ** rng.uniform(1.7, 5))
    floor = listed * rng.uniform(0.45, 0.95)
    ceiling = floor * rng.uniform(0.92, 1.7)
    issue = Issue(name="price", kind="number", reference=listed if rng.random() < 0.6 else None)
    sides = [
        Side(
            prefs={"price": Pref(wants="high", limit=floor, target=floor * rng.uniform(1.2, 1.8))}
        ),
        Side(
            prefs={
                "price": Pref(wants="low", limit=ceiling, target=ceiling * rng.uniform(0.4, 0.8))
            }
        ),
    ]
    rng.shuffle(sides)
    return Negotiation(issues=(issue,), sides=(sides[0], sides[1]))


def _play(game: Negotiation, styles: dict[int, Style], stranger: int, rng: Random) -> Negotiation:
    views = [view_of(game, seat) for seat in (0, 1)]
    state, turns, by = State(), [], rng.randrange(2)
    while state.status == "open" and len(turns) < LONGEST:
        move = choose(views[by], styles[by], state, rng)
        # People also offer packages that no bot would, and the forecast must cover them.
        if by == stranger and move.offer and len(game.issues) > 1 and rng.random() < 0.3:
            issue = rng.choice(game.issues)
            value = rng.choice(issue.options or issue.bounds or (move.offer[issue.name],))
            move = type(move)(by, "offer", move.offer | {issue.name: value})
        turns.append(Turn(by=by, act=move.act, offer=move.offer))
        state, by = advance(game.rules, state, move), 1 - by
    return game.model_copy(update={"turns": tuple(turns)})
