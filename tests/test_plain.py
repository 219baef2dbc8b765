import json

from games import run

from profiles import finding


def play(*lines, options=("used-car", "--seed", 3)):
    result = run("practice", *options, "--plain", stdin="".join(f"{line}\n" for line in lines))
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_a_game_is_played_saved_and_repeatable(parley, monkeypatch, tmp_path):
    lines = ["Hi \x1b[31m[/b], what is your lowest?", "I can do 10.5k", *["/1"] * 12]
    first = play(*lines)
    monkeypatch.setenv("PARLEY_HOME", str(tmp_path / "another"))
    second = play(*lines)
    assert first.split("Saved as")[0] == second.split("Saved as")[0]
    assert "(offer: $10,500)" in first
    assert "[/b]" in first
    assert "\x1b" not in first
    assert json.loads(parley("sessions", "--json").stdout.splitlines()[0])["status"] != "open"


def test_a_game_left_midway_resumes(store):
    play("I can do 10.5k", "I can do 11k", "/undo")
    (info,) = finding.sessions(store)
    assert (info.status, info.turns) == ("open", 2)
    assert "You: I can do 10.5k" in run("resume", info.id, "--plain", stdin="/walk\n").stdout
    assert store.info(info.id).status == "ended"


def test_the_settings_of_the_published_games(parley):
    options = ["--turns", 2, "--discount", 0.9, 0.8, "--public-values", "--no-messages"]
    shown = play("nice weather", "I keep 550", options=["split-the-pot", *options])
    assert "Their values:" in shown
    assert "Messages are off in this game" in shown
    game = json.loads(parley("export").stdout)
    assert game["rules"] == {
        "max_turns": 2,
        "discount": [0.9, 0.8],
        "public_values": True,
        "messages": False,
    }
    assert [(turn["act"], "text" in turn) for turn in game["turns"]] == [
        ("offer", False),
        ("accept", False),
    ]


def test_with_hints_off_only_the_talk_is_shown_and_the_plan_reaches_the_debrief(parley, store):
    lines = ["/prepare 11k 12k 10k", "/1", "I can pay 11,500", "/walk"]
    shown = play(*lines, options=["used-car", "--seed", 3, "--no-hints", "--bot", "surprise"])
    assert not any(hint in shown for hint in ("accept -", "their limit", "next offer"))
    assert "mystery bot" in shown
    assert "You played the " in shown
    debrief = parley("review", finding.sessions(store)[0].id, "--private").stdout
    assert "You planned to open at 10,000" in debrief
