import json

from games import run


def play(*lines, options=("used-car", "--seed", 3)):
    result = run("practice", *options, "--plain", stdin="".join(f"{line}\n" for line in lines))
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_a_game_is_played_saved_and_repeatable(parley):
    lines = ["Hi \x1b[31m[/b], what is your lowest?", "I can do 10.5k", *["/1"] * 12]
    first, second = play(*lines), play(*lines)
    assert first.split("Saved as")[0] == second.split("Saved as")[0]
    assert "(offer: $10,500)" in first
    assert "[/b]" in first
    assert "\x1b" not in first
    assert json.loads(parley("sessions", "--json").stdout.splitlines()[0])["status"] != "open"


def test_a_game_left_midway_resumes(store):
    play("I can do 10.5k", "I can do 11k", "/undo")
    (info,) = store.sessions()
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
