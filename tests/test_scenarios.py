import pytest

from engine import scenario
from engine.errors import InputError

FLAT = """\
title = "Flat"
[[issues]]
name = "rent"
kind = "number"
reference = 900

[[sides]]
role = "tenant"
prefs.rent = { wants = "low", limit = 880 }

[[sides]]
role = "landlord"
prefs.rent = { wants = "high", limit = { between = [700, 800], step = 10 } }
"""


@pytest.fixture
def flat(tmp_path):
    def write(text=FLAT):
        (tmp_path / "flat.toml").write_bytes(text.encode())
        return str(tmp_path / "flat.toml")

    return write


@pytest.mark.parametrize("name", scenario.BUNDLED)
def test_a_seed_draws_values_and_not_rules(name):
    games = [scenario.load(name, seed) for seed in range(12)]
    assert scenario.load(name, 3) == games[3]
    assert all(len({game.sides[seat].model_dump_json() for game in games}) > 1 for seat in (0, 1))
    assert all(game.rules == games[0].rules and game.rules.messages for game in games)
    for game in games:
        scenario.check_playable(game, name)


def test_a_file_saved_on_windows_is_the_same_scenario(flat):
    clean = scenario.load(flat(), 1)
    assert 700 <= clean.sides[1].prefs["rent"].limit <= 800
    assert scenario.load(flat("\ufeff" + FLAT.replace("\n", "\r\n")), 1) == clean


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('kind = "number"', "kind = number", "line 4"),
        ('kind = "number"', 'kind = "amount"', "issues[0].kind"),
        ("limit = 880", "limt = 880", "sides[0].prefs.rent.limt: unknown key"),
        ('prefs.rent = { wants = "low"', 'prefs.rnt = { wants = "low"', "no issue is named 'rnt'"),
        ("[700, 800]", "[800, 700]", "sides[1].prefs.rent.limit: a draw"),
        ("reference = 900", "min = 9\nmax = 1", "issues[0]: min must be below max"),
        ("reference = 900", "reference = nan", "issues[0].reference"),
    ],
)
def test_a_mistake_names_its_line_or_key(flat, old, new, named):
    with pytest.raises(InputError, match=r"flat\.toml") as error:
        scenario.load(flat(FLAT.replace(old, new)))
    assert named in str(error.value)


def test_practice_names_the_value_that_is_missing(flat, parley):
    result = parley("practice", flat(FLAT.replace(", limit = 880", "")), "--plain")
    assert result.exit_code == 2
    assert "sides[0].prefs.rent: practice needs" in result.stderr


def test_a_template_keeps_only_values_that_the_user_wrote(flat):
    assert scenario.as_template(flat()).sides[0].prefs["rent"].limit == 880
    assert scenario.as_template(flat()).sides[1].prefs["rent"].limit is None
    assert scenario.as_template(flat(), "landlord").sides[1].prefs["rent"].limit is None
    assert all(side.prefs["price"].limit is None for side in scenario.as_template("used-car").sides)
