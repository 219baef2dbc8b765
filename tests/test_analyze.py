import copy
import gzip
import json
import subprocess
from itertools import islice

import pytest
from games import COMMAND, act, bike, goods, offer, run, say

from engine import scenario
from models.selfplay import selfplay
from profiles.transfer import corpus_line

HAGGLE = bike(
    say(1, "I'm asking 160."), offer(0, "Would 135 do?", price=135), say(1, "Make it 148.")
)
CAMP = goods(
    say(1, "I need water badly."),
    say(0, "I take 3 food, you get the rest."),
    say(1, "No, I want 1 food."),
)
CORPORA = ["arena-frontier", "arena-open", "casino-train", "craigslist", "dond", "ebay", "job"]


def without_their_values(game):
    game = copy.deepcopy(game)
    theirs = game["sides"][1]
    theirs["prefs"] = {n: {"wants": p["wants"]} for n, p in theirs["prefs"].items() if "wants" in p}
    theirs.pop("walk_away", None)
    return game


def check_no_peeking(analyze, games):
    whole = analyze(*games, options=["--advice"])
    assert len(whole) == sum(len(game["turns"]) for game in games)
    assert analyze(*map(without_their_values, games), options=["--advice"]) == whole
    cut = games[-1] | {"turns": games[-1]["turns"][:-1]}
    assert analyze(*games[:-1], cut, options=["--advice"]) == whole[:-1]


def test_no_line_depends_on_later_turns_or_their_values(analyze):
    private = [json.loads(corpus_line(g)) for g in selfplay(40, 5) if not g.rules.public_values]
    check_no_peeking(analyze, [*private[::3], HAGGLE, HAGGLE, CAMP])


@pytest.mark.parametrize("name", CORPORA)
def test_real_negotiations_run_and_nothing_peeks(analyze, shared, name):
    with gzip.open(shared(f"data/{name}.jsonl.gz"), "rt") as lines:
        check_no_peeking(analyze, [json.loads(line) for line in islice(lines, 6)])


def test_fields_are_null_where_they_do_not_apply(analyze):
    first, mine, theirs = analyze(HAGGLE)
    assert (first["accept"], theirs["accept"], first["priorities"], first["advice"]) == (None,) * 4
    assert 0 < mine["accept"] < 1
    assert mine["next_offer"]["price"]["low"] <= mine["next_offer"]["price"]["high"] <= 165
    assert analyze(CAMP)[-1]["limit"] is None


def test_the_other_seat_can_be_advised(analyze):
    assert [line["accept"] is None for line in analyze(HAGGLE, options=["--me", 1])] == [
        False,
        True,
        False,
    ]
    assert analyze(HAGGLE | {"me": 1}) == analyze(HAGGLE, options=["--me", 1])


def test_forecasts_adapt_to_the_counterparts_earlier_talks(analyze):
    def chance(answer, *options):
        earlier = [bike(offer(0, "Would you take 120?", price=120), act(1, answer))] * 12
        now = bike(offer(0, "Would you take 125?", price=125))
        return analyze(*earlier, now, options=options)[-1]["accept"]

    assert chance("accept") > chance("accept", "--history", 0) > chance("reject")
    assert chance("accept", "--history", 0) == chance("reject", "--history", 0)
    assert chance("accept") > chance("reject") + 0.2


def test_an_unknown_limit_is_not_invented(analyze):
    game = copy.deepcopy(HAGGLE)
    del game["sides"][0]["prefs"]["price"]["limit"]
    assert analyze(game, options=["--advice"])[-1]["advice"]["value"] is None


def test_eight_wide_issues_get_advice(analyze):
    issues = [{"name": f"term {c}", "kind": "number", "min": 0, "max": 1e9} for c in "abcdefgh"]
    prefs = {issue["name"]: {"wants": "high", "weight": n + 1} for n, issue in enumerate(issues)}
    turns = [offer(1, **dict.fromkeys(prefs, 1e8))]
    line = analyze(
        {"issues": issues, "sides": [{"prefs": prefs, "walk_away": 12}, {}], "turns": turns},
        options=["--advice"],
    )[0]
    assert line["advice"]["value"] >= 12


def test_standard_input_is_answered_line_by_line(home):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "analyze", "-", "--json", "--last"], **pipes) as process:
        for name in ("one", "two"):
            print(json.dumps(HAGGLE | {"id": name}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["id"] == name
        process.stdin.close()
    assert process.returncode == 0
    assert not home.exists(), "analyze stores nothing"


def test_the_same_input_gives_the_same_output(corpus_file):
    path = corpus_file(
        CAMP,
        HAGGLE,
        json.loads(corpus_line(scenario.load("job-offer"))) | {"turns": [say(1, "110k?")]},
    )
    first, second = (run("analyze", path, "--json", "--advice").stdout for _ in range(2))
    assert first == second != ""


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('{"issues": [', "Invalid JSON"),
        (json.dumps(bike(offer(0, cost=3))), "turns[0].offer: no issue is named 'cost'"),
        (json.dumps(bike({"by": 2, "text": "hi"})), "turns[0].by"),
        (json.dumps(bike({"by": 0})), "turns[0]: a turn needs text"),
        (json.dumps(bike(offer(0, price=float("nan")))), "turns[0].offer.price"),
        (json.dumps(goods(offer(0, food=4))), "4 is not between 0 and 3"),
        (json.dumps(bike(say(0, "x" * 100_001))), "100000"),
    ],
)
def test_a_mistake_exits_2_and_names_file_place_and_cause(parley, tmp_path, line, named):
    (tmp_path / "bad.jsonl").write_text(f"{json.dumps(HAGGLE)}\n\n{line}\n")
    result = parley("analyze", tmp_path / "bad.jsonl", "--json")
    assert result.exit_code == 2
    assert "bad.jsonl: line 3: " in result.stderr
    assert named in result.stderr
    assert result.stderr.count("\n") == 1


def test_files_as_people_save_them(parley, tmp_path, corpus_file):
    clean, line = (
        parley("analyze", corpus_file(HAGGLE), "--json").stdout,
        json.dumps(HAGGLE | {"mood": 1}),
    )
    variants = {
        "windows.jsonl": f"\ufeff\r\n{line}\r\n\r\n".encode(),
        "zipped.jsonl.gz": gzip.compress(line.encode()),
        "pretty.json": json.dumps(HAGGLE, indent=2).encode(),
        "list.json": json.dumps([HAGGLE]).encode(),
    }
    for name, content in variants.items():
        (tmp_path / name).write_bytes(content)
        assert parley("analyze", tmp_path / name, "--json").stdout == clean, name
