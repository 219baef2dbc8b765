import json
from functools import cache
from random import Random

import numpy as np
import pytest
from games import act, bike, goods, offer, say

from engine import scenario
from engine.advisor import Advisor
from engine.game import Turn
from engine.replay import positions
from engine.value import Valuer
from engine.view import view_of
from models.selfplay import selfplay


@pytest.fixture
def advice(analyze):
    return lambda game: analyze(game, options=["--advice", "--last"])[0]["advice"]


def pot(*turns, total=1000, **rules):
    side = {"prefs": {"money": {"per_unit": 1}}}
    issues = [{"name": "money", "kind": "share", "total": total}]
    return {
        "issues": issues,
        "sides": [side, side],
        "turns": list(turns),
        "rules": {"public_values": True} | rules,
    }


@pytest.mark.parametrize(("mine", "theirs"), [(0.9, 0.9), (0.95, 0.8), (0.8, 0.95), (0.99, 0.99)])
def test_it_offers_rubinsteins_split(advice, mine, theirs):
    share = (1 - theirs) / (1 - mine * theirs)
    assert advice(pot(discount=[mine, theirs]))["offer"]["money"] == pytest.approx(
        1000 * share, abs=2
    )


@pytest.mark.parametrize(("offered", "move"), [(480, "accept"), (465, "offer")])
def test_it_accepts_from_rubinsteins_threshold(advice, offered, move):
    assert advice(pot(offer(1, money=offered), discount=[0.9, 0.9]))["act"] == move


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_backward_induction_on_small_games(advice, seed):
    rng = Random(seed)
    total, offers, factors = (
        rng.choice([10, 20]),
        rng.randint(2, 5),
        [rng.choice([0.53, 0.71, 0.83]) for _ in (0, 1)],
    )

    @cache
    def solved(number):
        """Both payoffs from the `number`-th offer on, by trying every split."""
        if number == offers:
            return 0, 0
        proposer, later = number % 2, solved(number + 1)
        splits = [
            (x * factors[0] ** number, (total - x) * factors[1] ** number) for x in range(total + 1)
        ]
        taken = [split for split in splits if split[1 - proposer] >= later[1 - proposer]]
        return max([*taken, later], key=lambda split: split[proposer])

    assert (
        advice(pot(total=total, discount=factors, max_turns=offers + 1))["offer"]["money"]
        == solved(0)[0]
    )


def test_theory_is_dropped_once_they_refuse_what_it_says_they_take(advice):
    refusal = offer(0, money=500), offer(1, money=300)
    assert (
        "rational"
        in advice(pot(offer(0, money=700), offer(1, money=300), discount=[0.9, 0.9]))["reason"]
    )
    assert "rational" not in advice(pot(*refusal, discount=[0.9, 0.9]))["reason"]


@pytest.mark.parametrize("stance", ["competitive", "cooperative", "bond"])
def test_no_advice_is_ever_past_my_limit(models, stance):
    seen = 0
    for game in list(selfplay(200, 7))[::10]:
        advisor = Advisor(view_of(game, 0).with_mine(stance=stance), models)
        valuer = Valuer(advisor.view.terms, 0, game.sides[0])
        for position in list(positions(game, advisor))[::3]:
            moves = advisor.outlook(position, advice=True).suggestions
            assert len({json.dumps([move.act, move.offer]) for move in moves}) == len(moves) <= 3
            for offered in filter(
                None, [o for move in moves for o in (move.offer, *move.equivalents)]
            ):
                seen += 1
                assert not valuer.too_low(offered)
    assert seen > 100


def test_a_limit_of_zero_is_a_limit(advice):
    game = bike(offer(1, price=5), rules={"max_turns": 2})
    game["sides"][0]["prefs"]["price"]["limit"] = 0
    assert advice(game)["act"] == "quit"


def test_a_deal_that_delay_has_worn_below_my_walk_away_is_not_advised(advice):
    game = pot(
        offer(1, money=100),
        offer(0, money=900),
        offer(1, money=400),
        discount=[0.5, 1],
        max_turns=4,
    )
    game["sides"] = [game["sides"][0] | {"walk_away": 200}, game["sides"][1]]
    assert advice(game)["act"] == "quit"


@pytest.mark.parametrize(
    "reply", [[], [act(1, "reject")], [say(1, "Hmm, that is low.")], [offer(1, price=160)]]
)
def test_it_does_not_bid_against_itself(analyze, reply):
    line = analyze(bike(offer(1, price=160), offer(0, price=110), *reply), options=["--advice"])[-1]
    offers = [
        move["offer"]["price"] for move in (line["advice"], *line["other_moves"]) if move["offer"]
    ]
    assert offers == [110]


def test_on_the_last_turn_it_takes_what_beats_no_deal(advice):
    assert advice(bike(offer(1, price=149), rules={"max_turns": 2}))["act"] == "accept"


def test_it_asks_when_priorities_are_unknown_and_only_once(advice):
    game = json.loads(scenario.load("job-offer", 1).model_dump_json())
    first = advice(game)
    assert first["act"] == "ask"
    assert any(issue["name"] in first["question"] for issue in game["issues"])
    assert (
        advice(game | {"turns": [say(0, first["question"]), say(1, "Hard to say.")]})["act"]
        == "offer"
    )
    assert advice(game | {"rules": {"messages": False}})["act"] == "offer"


def test_the_offer_follows_the_belief(advice):
    def kept(needed):
        turns = (
            say(0, "What do you need?"),
            say(1, f"I need {needed} most of all, and nothing else much."),
        )
        return advice(goods(*turns, rules={"max_turns": 4}))["offer"]

    thirsty, cold = kept("water"), kept("firewood")
    assert thirsty["water"] - thirsty["firewood"] < cold["water"] - cold["firewood"]


def test_packages_are_worth_the_same_to_me_and_differ(models):
    game = scenario.load("job-offer", 2)
    middling = {
        "salary": 125000,
        "signing bonus": 12000,
        "vacation days": 24,
        "remote days": 3,
        "start": "March",
    }
    advisor = Advisor(view_of(game, 0), models)
    position = advisor.step(advisor.start(), Turn(**offer(0, **middling)))
    move = next(m for m in advisor.outlook(position, advice=True).suggestions if m.offer)
    valuer = Valuer(advisor.view.terms, 0, game.sides[0])
    assert move.equivalents
    assert all(
        o != move.offer and valuer.value(o) == pytest.approx(move.value, abs=3)
        for o in move.equivalents
    )


def test_a_cooperative_style_asks_for_less_and_a_rival_offer_for_more(advice):
    def price(**mine):
        game = bike(offer(1, price=160), offer(0, price=100), offer(1, price=148))
        game["sides"][0] |= mine
        return advice(game)["offer"]["price"]

    assert price(stance="cooperative") > price()
    assert price(stance="cooperative", alternative={"name": "shop", "offer": {"price": 115}}) < 115


@pytest.mark.parametrize("seed", range(4))
def test_acceptance_never_falls_as_an_offer_gets_better_for_them(models, seed):
    for game in list(selfplay(40, seed))[::10]:
        advisor = Advisor(view_of(game, 0), models)
        for position in positions(game, advisor):
            curve, worth = advisor.curve(position, 20), advisor.situation(position).gauge.worth
            chances = [chance for _, chance in sorted(curve, key=lambda point: worth(point[0]))]
            assert (np.diff(chances) > -1e-6).all()


def test_it_beats_bonds_menu_in_the_tournament(parley):
    result = parley("eval", "play", "--scenario", "campsite", "--seeds", 1, "--json")
    rows = json.loads(result.stdout)["Against the practice bots"]
    assert rows["Parley"]["gain"]["value"] > rows["BOND's λ = 1 menu"]["gain"]["value"]
    assert {row["past limit"]["value"] for row in rows.values()} == {0}


def test_the_audit_shows_that_the_planners_offer_follows_a_forced_belief(parley, corpus_file):
    talk = goods(say(1, "I need firewood most."), say(0, "I see."), say(1, "Well?"), say(0, "Hm."))
    report = json.loads(
        parley("eval", "audit", corpus_file(talk), "--planner-only", "--every", 1, "--json").stdout
    )
    assert report["Forcing a belief"]["adversarial: action changes"]["planner"]["value"] == 1
