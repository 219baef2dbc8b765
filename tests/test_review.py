import csv
import io
import json

import pytest
from bs4 import BeautifulSoup
from driving import running, stored
from games import act, bike, goods, offer, say
from markdown_it import MarkdownIt

from engine import practice
from engine.bots.styles import Opponent
from engine.game import Turn
from engine.rehearsal import branch
from engine.review.audit import verdicts
from engine.review.coaching import feedback
from engine.review.result import result_of
from engine.session import load_profile
from profiles import finding

HOSTILE = "=cmd|' /C calc'!A0 <script>alert(1)</script> ![x](http://example.com/x) \x1b[2J\n# Heading\n- item"
HELLO = say(0, "Hello, nice bike! I need one because mine was stolen.")


def planning(**figures):
    game = bike()
    game["sides"][0]["preparation"] = figures
    return game


ERRORS = {
    "walk-away point": (bike(), [HELLO, offer(1, price=160), offer(0, "I can do 155", price=155)]),
    "target": (planning(target=110), [HELLO, offer(0, "I can do 125", price=125)]),
    "breaking the ice": (bike(), [offer(0, "110, take it.", price=110)]),
    "first offer": (
        bike(),
        [HELLO, say(1, "Hi"), say(0, "So, what do you want for it?"), offer(1, price=160)],
    ),
    "ambitious opening": (bike(), [HELLO, offer(0, "I can do 147", price=147), act(1, "accept")]),
    "strong counteroffers": (
        bike(),
        [HELLO, offer(0, price=100), offer(1, price=158), offer(0, "Fine, 145", price=145)],
    ),
    "giving a reason": (bike(), [say(0, "Hello"), offer(0, "110?", price=110)]),
    "closing": (
        bike(),
        [HELLO, offer(1, price=120), act(0, "accept") | {"text": "Deal, I would have paid more!"}],
    ),
    "bidding against yourself": (
        bike(),
        [HELLO, offer(0, price=100), act(1, "reject"), offer(0, "110 then", price=110)],
    ),
    "never asking": (
        goods(),
        [say(0, "Hello."), offer(0, "I take two of each.", food=2, water=2, firewood=2)],
    ),
    "missed trade-off": (
        goods(),
        [offer(0, "How about this?", food=1, water=2, firewood=2), act(1, "accept")],
    ),
}


def points(session):
    return {point.kind: point for point in feedback(session, result_of(session))}


@pytest.mark.parametrize("kind", ERRORS)
def test_each_error_is_found_quoted_and_rewritten(start, kind):
    game, turns = ERRORS[kind]
    point = points(start(*turns, game=game))[kind]
    assert (turns[point.turn]["by"], turns[point.turn]["text"]) == (0, point.quote)
    assert point.rewrite not in ("", point.quote)


def test_a_good_talk_draws_no_feedback(start):
    turns = [
        HELLO,
        say(1, "Thanks!"),
        offer(0, "Similar ones go for less, so 100?", price=100),
        offer(1, price=150),
    ]
    turns += [offer(0, "It needs tyres, so 110.", price=110), offer(1, price=125)]
    assert not points(start(*turns, act(0, "accept") | {"text": "Agreed at 125, thank you."}))


def test_a_costly_turn_is_marked_with_the_better_move(start):
    judged = verdicts(start(offer(1, price=120), offer(0, price=148)))
    assert judged[0].cost > 15
    assert judged[0].better.offer["price"] <= 120
    assert "a poor move under a" in judged[0].diagnosis


def test_a_real_counterparts_frontier_is_an_estimate_until_their_values_are_entered(start):
    game = bike()
    del game["sides"][1]["prefs"]["price"]["limit"]
    session = start(offer(1, price=140), act(0, "accept"), game=game)
    assert result_of(session).estimated
    result = result_of(start(offer(1, price=140), act(0, "accept")))
    assert (result.estimated, result.gain, result.available) == (False, 10, pytest.approx(33))


def test_a_bots_values_stay_hidden_until_the_game_is_over(store, models, parley):
    session = practice.start(store, models, "campsite", Opponent(seed=1))
    session.add(Turn(**offer(0, food=3, water=3, firewood=1)))
    assert "Their values" not in parley("review", session.info.id, "--private").stdout
    session.add(Turn(**act(0, "quit")))
    assert "Their values" in parley("review", session.info.id, "--private").stdout


def test_a_rehearsal_never_counts_toward_the_profile(start, store, models):
    real = start(offer(1, price=160), offer(0, price=100), offer(1, price=150), act(0, "quit"))
    rehearsal = branch(real, 2)
    practice.let_bot_move(rehearsal)
    assert 100 < rehearsal.state.table["price"] <= 160
    rehearsal.add(Turn(**act(0, "accept")))
    assert (
        len(load_profile(store, models, "Sam").records) == finding.counterparts(store)[0].talks == 1
    )


def test_a_branch_meets_the_same_bot(store, models):
    session = practice.start(store, models, "job-offer", Opponent("bluffer", seed=9), "employer")
    practice.let_bot_move(session)
    again = branch(session, 0)
    practice.let_bot_move(again)
    assert again.entries[0].turn.text == session.entries[0].turn.text


def test_text_stays_text_in_every_export(start, parley):
    session = start(
        say(1, HOSTILE), offer(0, HOSTILE, price=100), game=bike(seller="<b>", title="<i>x</i>")
    ).info.id
    page, markdown = (
        parley("review", session, "--format", kind, "--private").stdout
        for kind in ("html", "markdown")
    )
    for html in (page, MarkdownIt().render(markdown)):
        soup = BeautifulSoup(html, "html.parser")
        assert not soup.select("script, img, a, i, link, blockquote h1, blockquote li")
        assert "<script>alert(1)</script>" in soup.get_text()
        assert "\x1b" not in html
    assert len(BeautifulSoup(page, "html.parser").select("svg")) == 3
    rows = [*csv.DictReader(io.StringIO(parley("export", session, "--format", "csv").stdout))]
    assert [row["message"][:5] for row in rows] == ["'=cmd"] * 2


@pytest.mark.parametrize(
    "command",
    [["review"], ["review", "--format", "html"], ["export"], ["export", "--format", "csv"]],
)
def test_a_shared_export_is_the_same_whatever_my_private_values(start, parley, command):
    def shared(limit):
        game = bike() | {"issues": [{"name": "price", "kind": "number"}]}
        game["sides"][0]["prefs"]["price"] |= {"limit": limit, "target": limit - 30}
        note = {"by": 0, "text": f"My limit is {limit}", "note": True}
        turns = [
            say(1, "Hi"),
            note,
            offer(0, "100?", price=100),
            offer(1, price=140),
            act(0, "accept"),
        ]
        session = start(
            *(turn | {"at": "2027-01-02"} for turn in turns),
            game=game | {"sides": [game["sides"][0], {}]},
        ).info.id
        return parley(command[0], session, *command[1:]).stdout.replace(session, "")

    assert shared(137) == shared(193)


def test_a_private_export_comes_back_whole(start, parley, corpus_file, monkeypatch, tmp_path):
    game = planning(target=1) | {"group": "bikes"}
    game["sides"][0] |= {
        "deadline": "2027-02-01",
        "stance": "balanced",
        "alternative": {"name": "x", "offer": {"price": 9}},
    }
    start(say(1, "140?") | {"talk": True}, offer(1, "call", price=130) | {"note": True}, game=game)
    before = parley("export", "--private").stdout
    monkeypatch.setenv("PARLEY_HOME", str(tmp_path / "elsewhere"))
    parley("import", corpus_file(json.loads(before)))
    assert parley("export", "--private").stdout == before


async def test_the_review_screen(store, models, tmp_path):
    session = practice.start(store, models, "campsite", Opponent("conceder", seed=1))
    session.add(Turn(**offer(0, "One of each for me.", food=1, water=1, firewood=1)))
    practice.let_bot_move(session)
    if session.state.status == "open":
        session.add(Turn(**act(0, "accept")))
    async with running(size=(80, 24)) as user:
        await user.press("r", "slash", *"each", "enter", "enter", "home")
        assert "That was a poor move" in user.shown("#reads")
        advice = []
        for issue in ("food", "water"):
            await user.press("s")
            await user.pick(issue)
            advice.append(user.shown("#moves"))
        assert advice[0] != advice[1]
        await user.press("d")
        assert "on the table" in user.shown("Static")
        await user.press("escape", "g")
        assert "Their top priority" in user.text
        await user.press("escape", "x")
        await user.fill(path=str(tmp_path / "page.html"))
        await user.press("enter", "t")
        await user.send("I take 3 food and 3 water, you get the rest.")
        assert stored(store, models).info.kind == "rehearsal"
        await user.press("escape", "escape", "p")
        assert "Deals: 1 of 1 game" in user.text
        assert "Practise next" in user.text
        await user.press("escape", "n", *"Mine", "enter")
        assert "Mine" in user.text
        await user.press("delete", "y")
    assert "<svg" in (tmp_path / "page.html").read_text()
    assert len(finding.sessions(store)) == 1


async def test_entering_what_i_later_learned(start, store, models):
    start(offer(1, price=140), act(0, "accept"), game=bike() | {"sides": [bike()["sides"][0], {}]})
    async with running() as user:
        await user.press("r", "enter", "l", *"100", "enter", "d")
        assert "You got 20% of the value available to you, and left 40 on the table." in user.text


def test_tactics_are_labelled(models, start):
    terms = start(game=goods()).view.terms
    assert "small-talk" in models.reader.tactics(terms, "Hello, how are you today?")
    assert "elicit-pref" in models.reader.tactics(terms, "Which item do you need the most?")
