import json

import numpy as np
import pytest
from games import bike, goods, offer, say
from hypothesis import given
from hypothesis import strategies as st
from wordings import JOB, PACKAGE, negotiation

from engine.beliefs import priorities

NAMES = ("paint", "timber", "cement", "glass", "nails", "gravel", "copper", "canvas")


def top(line):
    return max(line["top_priority"], key=line["top_priority"].get)


def test_before_any_turn_all_orders_are_alike(analyze):
    (line,) = analyze(goods(), options=["--last"])
    assert line["turn"] == -1
    assert list(line["priorities"].values()) == pytest.approx([1 / 6] * 6)


@pytest.mark.parametrize("count", range(2, 9))
def test_words_reveal_the_top_issue_among_any_number(analyze, count):
    names = NAMES[:count]
    line = analyze(goods(say(1, f"Honestly, {names[-1]} is what I need most."), names=names))[-1]
    assert top(line) == names[-1]
    assert line["top_priority"][names[-1]] > 1.5 / count
    assert sum(line["top_priority"].values()) == pytest.approx(1)
    assert (line["priorities"] is None) == (count > 4)


def test_offers_alone_reveal_it(analyze):
    assert top(analyze(goods(offer(1, food=3, water=0, firewood=2)))[-1]) == "water"


def test_not_needing_something_lowers_it(analyze):
    assert (
        analyze(goods(say(1, "I don't need any water at all.")))[-1]["top_priority"]["water"] < 0.25
    )


def test_my_own_words_are_not_taken_for_theirs(analyze):
    assert analyze(goods(say(0, "I really need water.")))[-1]["top_priority"]["water"] < 0.45


def test_a_yes_or_no_attaches_to_the_question(analyze):
    asked = say(0, "Is water important to you?")
    yes, no = (
        analyze(goods(asked, say(1, reply)))[-1]
        for reply in ("Yes, definitely.", "No, not really.")
    )
    assert yes["top_priority"]["water"] > no["top_priority"]["water"] + 0.1


def test_an_offer_both_said_and_stated_counts_once(analyze):
    text = "I take 3 water and 1 firewood, you get the rest."
    said = analyze(goods(say(1, text)))[-1]
    both = analyze(goods(offer(1, text, food=3, water=0, firewood=2)))[-1]
    assert both["top_priority"] == pytest.approx(said["top_priority"], abs=0.03)


def test_repetition_never_brings_certainty(analyze):
    line = analyze(goods(*[say(1, "I need water.")] * 300), options=["--last"])[0]
    assert 0.6 < line["top_priority"]["water"] < 0.9999


def test_names_make_no_difference(analyze):
    text = "I have plenty of {}, but I am short of {}."
    first = analyze(goods(say(1, text.format("food", "water"))))[-1]
    second = analyze(goods(say(1, text.format("paint", "timber")), names=NAMES[:3]))[-1]
    assert list(first["top_priority"].values()) == list(second["top_priority"].values())


def test_the_message_that_moved_the_belief_is_named(analyze):
    lines = analyze(
        goods(say(1, "Hello!"), say(1, "Firewood is my top priority."), say(0, "I see."))
    )
    assert lines[0]["moved_by"] is None
    gain = lines[1]["top_priority"]["firewood"] - lines[0]["top_priority"]["firewood"]
    assert lines[2]["moved_by"]["turn"] == 1
    assert lines[2]["moved_by"]["changes"]["firewood"] == pytest.approx(gain, abs=1e-6)


def test_a_hunch_and_a_pairing_prior_set_the_start(analyze):
    hunch = goods()
    hunch["sides"][0]["hunch"] = "water"
    first, second = analyze(hunch, goods(rules={"shared_top": 0.5}), options=["--last"])
    assert first["top_priority"]["water"] == pytest.approx(0.8)
    assert second["top_priority"]["food"] == pytest.approx(0.5)


def test_they_lean_to_what_they_praise(analyze):
    line = analyze(
        negotiation(JOB, [PACKAGE, "Actually January is bad for us. We would much prefer June."])
    )[-1]
    assert max(line["leanings"]["start"], key=line["leanings"]["start"].get) == "June"


def test_public_values_are_used_as_they_are(analyze):
    public = {"public_values": True}
    shares, price = analyze(goods(rules=public), bike(rules=public), options=["--last"])
    assert shares["priorities"]["firewood>water>food"] == pytest.approx(1)
    assert price["limit"] == {"low": 117, "median": 117, "high": 117}


@pytest.mark.parametrize("scale", [1, 1000])
def test_their_limit_narrows_and_follows_the_scale(analyze, scale):
    turns = [
        offer((n + 1) % 2, price=p * scale)
        for n, p in enumerate([160, 100, 148, 110, 140, 118, 136])
    ]
    prior, after = (
        analyze(bike(*t, scale=scale), options=["--last"])[0]["limit"] for t in ([], turns)
    )
    assert after["high"] - after["low"] < prior["high"] - prior["low"]
    assert 70 * scale < after["low"] < after["median"] < 136 * scale


@given(st.integers(0, 1000))
def test_the_posterior_over_sets_is_the_one_over_listed_orderings(seed):
    scores = np.random.default_rng(seed).normal(size=(5, 5))
    assert priorities._exact(scores) == pytest.approx(priorities.posterior(scores).ranks)


def test_the_evaluation_follows_the_papers_protocol(parley, shared):
    report = json.loads(
        parley("eval", "beliefs", shared("data/casino-test.jsonl.gz"), "--json").stdout
    )["Priorities"]
    assert report["uniform"]["Brier"]["value"] == pytest.approx(5 / 36)
    assert report["embedded"]["Brier"]["cases"] == 1054
    assert report["embedded"]["Brier"]["value"] < 0.1
