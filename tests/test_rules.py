from random import Random

import pytest
from games import act, bike, offer, say

from engine import scenario
from engine.game import Negotiation
from engine.outcomes import frontier, levels
from engine.state import Move, State, advance, discount
from engine.value import Valuer
from engine.view import terms_of, view_of


def statuses(analyze, *turns, **more):
    return [line["status"] for line in analyze(bike(*turns, **more))]


def test_an_accepted_offer_is_the_deal(analyze):
    last = analyze(bike(offer(1, price=160), offer(0, price=135), act(1, "accept")))[-1]
    assert (last["status"], last["table"]) == ("agreed", {"by": 0, "offer": {"price": 135}})


def test_talk_goes_on_after_a_refusal_but_not_after_the_turn_limit(analyze):
    turns = offer(0, price=100), act(1, "reject"), offer(0, price=110), act(1, "reject")
    assert statuses(analyze, *turns) == ["open"] * 4
    assert statuses(analyze, *turns, rules={"max_turns": 4})[-2:] == ["open", "ended"]


def test_the_last_turn_may_still_accept(analyze):
    assert (
        statuses(analyze, offer(0, price=100), act(1, "accept"), rules={"max_turns": 2})[-1]
        == "agreed"
    )


def test_only_a_close_read_from_text_is_reopened_by_text(analyze):
    again = say(1, "Actually I need 150.")
    assert statuses(analyze, offer(0, price=140), say(1, "Deal!"), again) == [
        "open",
        "agreed",
        "open",
    ]
    assert statuses(analyze, offer(0, price=140), act(1, "accept"), again) == [
        "open",
        "agreed",
        "agreed",
    ]


def test_accepting_nothing_or_ones_own_offer_closes_nothing(analyze):
    assert statuses(analyze, act(1, "accept"), offer(0, price=90), act(0, "accept")) == ["open"] * 3


def test_discounting_starts_with_the_second_offer():
    rules = Negotiation.model_validate(bike(rules={"discount": [0.9, 0.5]})).rules
    assert [discount(rules, 0, n) for n in (1, 2, 3)] == pytest.approx([1, 0.9, 0.81])
    assert discount(rules, 1, 2) == 0.5


def test_a_deal_is_worth_the_sum_over_its_issues():
    issues = [
        {"name": "pay", "kind": "number", "min": 10, "max": 20},
        {"name": "fee", "kind": "number"},
        {"name": "seats", "kind": "share", "total": 5},
        {"name": "city", "kind": "choice", "options": ["Oslo", "Rome"]},
    ]
    prefs = {
        "pay": {"wants": "low", "weight": 8},
        "fee": {"wants": "high", "limit": 0},
        "seats": {"per_unit": 2},
        "city": {"weight": 3, "options": {"Oslo": 0.5, "Rome": 1}},
    }
    game = Negotiation.model_validate({"issues": issues, "sides": [{}, {"prefs": prefs}]})
    valuer, deal = (
        Valuer(terms_of(game), 1, game.sides[1]),
        {"pay": 12.5, "fee": 4, "seats": 1, "city": "Oslo"},
    )
    assert valuer.value(deal) == 6 + 4 + 8 + 1.5
    assert valuer.too_low(deal | {"fee": -1}), "a limit of zero is a limit"
    assert Valuer(terms_of(game), 0, game.sides[0]).value(deal) is None


def test_a_view_holds_no_hidden_value_label_or_later_turn():
    game = Negotiation.model_validate(
        bike(say(1, "hello") | {"tactics": ["small-talk"]}, say(0, "later"))
    )
    seen = repr(view_of(game, 0, turns=1))
    assert "hello" in seen
    assert not any(secret in seen for secret in ("117", "later", "small-talk"))


@pytest.mark.parametrize("name", scenario.BUNDLED)
@pytest.mark.parametrize("seed", range(5))
def test_random_legal_play_keeps_the_rules(name, seed):
    game, rng, state = scenario.load(name, seed), Random(seed), State()
    while state.status == "open":
        by = state.turns % 2
        what = rng.choice(["offer"] * 6 + ["accept", "reject", None])
        terms = {
            i.name: rng.choice(i.options or levels(i, *(i.bounds or (1, 20000))))
            for i in game.issues
        }
        before, state = (
            state,
            advance(game.rules, state, Move(by, what, terms if what == "offer" else None)),
        )
        assert state.turns == before.turns + 1 <= game.rules.max_turns
        assert state.table == (terms if what == "offer" else before.table)
        assert (state.status == "agreed") == (what == "accept" and before.table_by == 1 - by)
    if state.table:
        assert all(
            Valuer(terms_of(game), s, game.sides[s]).value(state.table) is not None for s in (0, 1)
        )


@pytest.mark.parametrize("seed", range(5))
def test_the_frontier_is_the_one_that_full_enumeration_finds(seed):
    rng = Random(seed)
    parts = [{float(v): (rng.random(), rng.random()) for v in range(4)} for _ in range(3)]
    points = {
        (a, b, c): tuple(parts[0][a][s] + parts[1][b][s] + parts[2][c][s] for s in (0, 1))
        for a in parts[0] for b in parts[1] for c in parts[2]
    }  # fmt: skip
    best = {
        k
        for k, p in points.items()
        if not any(q[0] > p[0] and q[1] > p[1] for q in points.values())
    }
    found = frontier(
        "abc", [list(p) for p in parts], lambda i, v: parts[i][v][0], lambda i, v: parts[i][v][1]
    )
    assert {tuple(offer.values()) for offer in found} == best
