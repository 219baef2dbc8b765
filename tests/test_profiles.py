import json

import pytest
from driving import running
from games import act, bike, goods, offer, say

from profiles import finding


def haggle(opening, scale=1, seller="Sam"):
    turns = [
        offer(1, "Rock-bottom zeppelin price", price=opening * scale),
        offer(0, price=100 * scale),
    ]
    turns += [
        offer(1, "Final offer.", price=140 * scale),
        offer(0, price=120 * scale),
        act(1, "accept"),
    ]
    return bike(*turns, scale=scale, seller=seller) | {"id": None}


def test_a_briefing_compares_different_goods_on_one_scale_and_counts_its_cases(parley, corpus_file):
    parley("import", corpus_file(haggle(160), haggle(160, scale=1000)))
    briefing = parley("profile", "sam").stdout
    assert "open at 100% of the list or opening price (2 openings)" in briefing
    assert "took: 75% of the list or opening price (2 acceptances)" in briefing
    assert "Gave more after 2 of 2 offers called final" in briefing
    assert "Changed" not in briefing


def test_a_change_in_behaviour_is_flagged(parley, corpus_file):
    parley(
        "import", corpus_file(*(haggle(opening) for opening in (150, 151, 149, 152, 180, 181, 182)))
    )
    assert "Changed: they now open at 113%" in parley("profile", "Sam").stdout


def test_usual_priorities_and_how_right_the_forecasts_were(parley, start):
    game = goods()
    game["sides"][1]["agent"] = "Kim"
    start(
        say(1, "Water is what I need most."),
        offer(0, food=3, water=0, firewood=1),
        act(1, "accept"),
        game=game,
    )
    briefing = parley("profile", "Kim").stdout
    assert "care most about water in 1 of 1 talk" in briefing
    assert "of 1 answer to your offers right" in briefing


def test_merging_joins_talks_and_notes(parley, corpus_file):
    parley("import", corpus_file(haggle(160), haggle(150, seller="Samuel")))
    for name in ("Sam", "Samuel"):
        parley("profile", name, "--note", f"Met as {name}.")
    briefing = parley("profile", "Samuel", "--rename", "Sam").stdout
    assert all(part in briefing for part in ("2 of 2 talks", "Met as Sam.", "Met as Samuel."))
    assert {
        json.loads(line)["sides"][1]["agent"] for line in parley("export").stdout.splitlines()
    } == {"Sam"}
    assert parley("profile", "Samuel").exit_code == 2


def test_deleting_leaves_no_trace_in_the_file(parley, corpus_file, home, start, store):
    parley(
        "import",
        corpus_file(*(haggle(150 + n, seller="Quixote") for n in range(40)), bike(say(1, "kept"))),
    )
    session = start(say(1, "a secret about windmills"), game=bike(seller="Quixote"))
    session.remove(0)
    store.save_draft(session.info.id, {"text": "unsent giants"})
    parley("profile", "Quixote", "--note", "rides rocinante")
    parley("profile", "Quixote", "--rename", "Alonso")
    assert "Deleted 41 talks" in parley("profile", "Alonso", "--delete", "--yes").stdout
    content = b"".join(path.read_bytes() for path in home.iterdir()).lower()
    assert not [
        word
        for word in (b"quixote", b"alonso", b"zeppelin", b"windmills", b"giants", b"rocinante")
        if word in content
    ]
    assert len(finding.sessions(store, "kept")) == 1


async def test_the_counterparts_screen(parley, corpus_file, store):
    parley("import", corpus_file(haggle(160), haggle(150, seller="Zed")))
    async with running(size=(80, 24)) as user:
        await user.press("c", "n", *"slow", "enter")
        assert "Your note: slow" in user.text
        await user.press("r", *"Zed", "enter", "y")
        assert "Zed (2)" in user.text
        await user.press("t")
        assert "Zed (stand-in)" in user.text
        await user.press("escape", "delete", "y")
        assert "Nobody found" in user.text
    assert not finding.sessions(store)


def test_the_evaluation_shows_that_history_helps(parley, corpus_file):
    games = [
        bike(
            offer(0, price=95 + 7 * n % 50),
            act(1, "accept" if 95 + 7 * n % 50 > least else "reject"),
            seller=f"s{least}",
        )
        for least in (100, 120, 140)
        for n in range(40)
    ]
    rows = json.loads(parley("eval", "decisions", corpus_file(*games), "--json").stdout)[
        "Counterparts with 16 earlier talks"
    ]
    assert [*rows] == ["K = 0", "K = 2", "K = 4", "K = 8", "K = 16", "K = 16, no text"]
    assert rows["K = 16"]["AUC"]["cases"] == 72
    assert rows["K = 16"]["AUC"]["value"] > rows["K = 0"]["AUC"]["value"] + 0.05


@pytest.mark.parametrize("name", ["craigslist", "casino-train"])
def test_forecasts_for_ordinary_people_are_not_gloomy(parley, shared, name):
    result = parley("eval", "decisions", shared(f"data/{name}.jsonl.gz"), "--held-out", "--json")
    assert (
        json.loads(result.stdout)["Everyone, as a stranger"]["moves read from text"]["calibration"][
            "value"
        ]
        < 0.08
    )
