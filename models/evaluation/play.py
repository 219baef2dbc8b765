"""`parley eval play`: a seeded tournament in which every contender meets the same draws."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from engine import scenario
from engine.advisor import Advisor
from engine.bots.bot import Bot
from engine.bots.follower import Follower
from engine.bots.styles import STYLES, Opponent
from engine.game import Negotiation, Stance, Turn
from engine.history import Profile, Record, record_of
from engine.outcome_space import OutcomeSpace
from engine.ports import Evidence, Models, Player
from engine.state import State, advance, stated_move
from engine.value import Valuer
from engine.view import View, terms_of, view_of
from models.evaluation.scores import Report, Score, Tally, mean

MEASURES = ("own utility", "gain", "deal rate", "joint utility", "to frontier", "past limit")
ADVICE = "Parley"


# Builds a player from its view, a seed, and what it remembers of the other side.
Entrant = Callable[[View, int, Profile], Player]


@dataclass(frozen=True)
class Pairing:
    scenario: str
    seat: int
    opponent: str
    seed: int


class _Deaf:
    """A listener that learns nothing."""

    def listen(self, *arguments: object) -> Evidence:
        return next(item for item in arguments if isinstance(item, Evidence))


def advised(models: Models, stance: Stance = "competitive", *, blind: bool = False) -> Entrant:
    def enter(view: View, _: int, profile: Profile) -> Player:
        view = view.with_mine(stance=stance)
        if blind:
            return Follower(Advisor(view, replace(models, listener=_Deaf())))
        return Follower(Advisor(view, models, profile))

    return enter


def bot(style: str, models: Models) -> Entrant:
    return lambda view, seed, profile: Bot(view, Opponent(style, seed=seed), models, profile)


def bots(models: Models) -> dict[str, Entrant]:
    return {style: bot(style, models) for style in STYLES if style != "expert"}


@dataclass(frozen=True)
class Returning:
    """A contender who has met the opponent before."""

    entrant: Entrant
    earlier: int

    def __call__(self, view: View, seed: int, profile: Profile) -> Player:
        return self.entrant(view, seed, profile)


def variants(models: Models, meeting: int = 1) -> dict[str, Entrant]:
    later = {f"Parley at meeting {meeting}": Returning(advised(models), meeting - 1)}
    return {
        ADVICE: advised(models),
        **(later if meeting > 1 else {}),
        "Parley without beliefs": advised(models, blind=True),
        "BOND's λ = 1 menu": advised(models, "bond"),
    }


def pairings(opponents: Iterable[str], names: Sequence[str], seeds: range) -> list[Pairing]:
    """Each pairing has its own draw of values, so that few seeds still cover many games."""
    cases = product(seeds, names, (0, 1), opponents)
    return [
        Pairing(name, seat, who, seed * 1000 + n) for n, (seed, name, seat, who) in enumerate(cases)
    ]


def play(game: Negotiation, players: Sequence[Player]) -> tuple[list[Turn], State]:
    turns: list[Turn] = []
    state = State()
    while state.status == "open" and len(turns) < 200:
        turns.append(players[len(turns) % 2].reply(turns, state))
        state = advance(game.rules, state, stated_move(turns[-1]))
    return turns, state


def meetings(pairing: Pairing, contender: Entrant, opponent: Entrant) -> dict[str, float]:
    """The result of the pairing's own game, after any earlier ones with other values."""
    earlier = contender.earlier if isinstance(contender, Returning) else 0
    records: list[Record] = []
    for seed in range(pairing.seed + earlier * 10**6, pairing.seed - 1, -(10**6)):
        game, seat = scenario.load(pairing.scenario, seed), pairing.seat
        players = [
            contender(view_of(game, seat), seed, Profile([*records])),
            opponent(view_of(game, 1 - seat), seed, Profile()),
        ]
        turns, state = play(game, players[:: -1 if seat else 1])
        records.append(record_of(terms_of(game), 1 - seat, map(stated_move, turns)))
    return _result(game, seat, turns, state)


def _result(game: Negotiation, seat: int, turns: list[Turn], state: State) -> dict[str, float]:
    space, valuer = OutcomeSpace(game), Valuer(terms_of(game), seat, game.sides[seat])
    utilities = space.utilities(state)
    agreed = state.status == "agreed"
    mine = [turn.offer for turn in turns if turn.by == seat and turn.offer]
    mine += [state.table] * (agreed and turns[-1].by == seat)
    figures = (
        utilities[seat],
        utilities[seat] - space.utilities(State())[seat],
        agreed,
        utilities.sum(),
        space.distance(utilities),
        any(map(valuer.too_low, mine)),
    )
    return dict(zip(MEASURES, map(float, figures), strict=True))


Results = Mapping[str, Sequence[dict[str, float]]]


def tournament(
    contenders: Mapping[str, Entrant], opponents: Mapping[str, Entrant], games: Iterable[Pairing]
) -> Results:
    results = defaultdict(list)
    for pairing in games:
        for name, contender in contenders.items():
            results[name].append(meetings(pairing, contender, opponents[pairing.opponent]))
    return results


def standings(title: str, results: Results, keep: Sequence[bool] | None = None) -> Report:
    """Best first. The last column pairs each game with the same one played on Parley's advice."""
    rows: dict[str, dict[str, Score | None]] = {}
    kept = [n for n in range(len(results[ADVICE])) if keep is None or keep[n]]
    for name in sorted(results, key=lambda who: -sum(results[who][n]["own utility"] for n in kept)):
        tallies: dict[str, Tally] = defaultdict(Tally)
        for number in kept:
            own, ours = results[name][number], results[ADVICE][number]
            for measure, figure in own.items():
                tallies[measure].add(number, figure)
            if name != ADVICE:
                tallies["Parley's lead"].add(number, ours["own utility"] - own["own utility"])
        rows[name] = {measure: tally.score(mean) for measure, tally in tallies.items()}
    return Report(title, rows)
