import json
from contextlib import suppress

import pytest
from games import bike, goods, offer, say
from hypothesis import given
from hypothesis import strategies as st
from wordings import CASES, JOB, PACKAGE, negotiation

from engine import scenario
from engine.game import Negotiation, Turn
from engine.numbers import find_numbers, typed_number
from engine.state import State
from engine.view import terms_of
from engine.wording import figure


def test_messages_that_are_easy_to_misread(analyze):
    """The reader is a learned model, so each kind may have one miss, and few kinds may have any."""
    missed = {}
    for kind, cases in CASES.items():
        lines = analyze(*(negotiation(game, said) for game, said, *_ in cases), options=["--last"])
        for (game, said, *expected), last in zip(cases, lines, strict=True):
            read = last["table"]["offer"] if last["table"] else {}
            table = [read[issue["name"]] for issue in game["issues"] if issue["name"] in read]
            if [last["status"], table] != expected:
                missed.setdefault(kind, []).append(said)
    assert all(len(said) == 1 for said in missed.values()), missed
    assert len(missed) <= 0.05 * sum(map(len, CASES.values())), missed


def test_a_figure_in_an_options_name_is_not_a_mention_of_it(analyze):
    game = json.loads(scenario.load("supplier-contract").model_dump_json())
    said = say(1, "I can do unit price $60, with payment in advance.")
    assert analyze(game | {"turns": [said]})[0]["table"]["offer"] == {
        "unit price": 60,
        "payment": "in advance",
    }


def test_a_mileage_far_above_the_list_price_is_no_offer(analyze):
    assert (
        analyze(bike(offer(0, price=120), say(1, "How about 100k?")))[-1]["table"]["offer"]["price"]
        < 1000
    )


def test_the_shared_samples(analyze, shared):
    games = [json.loads(line) for line in shared("samples/misread.jsonl").read_text().splitlines()]
    read = [
        {"status": line["status"], "offer": line["table"]["offer"]}
        for line in analyze(*games, options=["--last"])
    ]
    assert read == [game["expect"] for game in games]


def test_an_alias_lets_an_offer_be_read(analyze):
    game = goods(say(0, "I take 2 grub and 1 aqua, you get the rest."))
    game["issues"][0]["aliases"], game["issues"][1]["aliases"] = ["grub"], ["aqua"]
    assert analyze(game)[-1]["table"]["offer"] == {"food": 2, "water": 1, "firewood": 0}


def test_a_stated_move_overrides_the_text(analyze):
    lines = analyze(bike(offer(1, "I want 150", price=155), say(0, "I'd pay 120") | {"talk": True}))
    assert lines[-1]["table"] == {"by": 1, "offer": {"price": 155}}


def test_an_offer_deep_in_a_long_mail_is_found(analyze):
    padding = " ".join(
        f"Section {n} of the handbook covers our approach to travel." for n in range(1, 25)
    )
    text = f"{padding} We can raise the salary to 119,000. {padding[:300]}"
    assert analyze(negotiation(JOB, [PACKAGE, text]))[-1]["table"]["offer"]["salary"] == 119000


def test_a_message_too_long_to_read_whole_is_marked_unsure(analyze):
    assert analyze(bike(say(1, "I can do 140. " * 2000)))[-1]["unsure"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$12,500", 12500),
        ("12.5k", 12500),
        ("1.350,50", 1350.5),
        ("1 200", 1200),
        ("-3", -3),
        ("0.125", 0.125),
    ],
)
def test_a_typed_figure(text, value):
    assert typed_number(text) == value


@pytest.mark.parametrize(
    ("text", "cause"), [("1.350", "could be 1350 or 1.35"), ("lots", "not one number")]
)
def test_an_ambiguous_figure_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        typed_number(text)


@given(st.integers(0, 10**12))
def test_every_figure_that_parley_writes_reads_back(cents):
    assert typed_number(figure(cents / 100)) == cents / 100


PIECES = [
    "1",
    "000",
    ",",
    ".",
    " ",
    "k",
    "%",
    "/",
    "two",
    "hundred",
    " and a half",
    "food",
    "\n> ",
    "İ",
    "K",
    "½",
    "٣",
]
ODD_TEXT = st.text(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@given(ODD_TEXT)
def test_numbers_are_found_in_any_text(text):
    assert all(0 <= n.start < n.end <= len(text) and n.values for n in find_numbers(text))
    with suppress(ValueError):
        assert abs(typed_number(text)) <= 1e15


@given(ODD_TEXT, st.sampled_from([bike(), goods(), JOB]))
def test_any_text_reads_as_a_legal_move(models, text, data):
    move = models.reader.read(
        terms_of(Negotiation.model_validate(data)), State(), Turn(by=0, text=text)
    )
    assert 0 <= move.confidence <= 1
    Negotiation.model_validate(
        data | {"turns": [{"by": 0, "text": "", "act": move.act, "offer": move.offer}]}
    )
