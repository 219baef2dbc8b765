import subprocess
import sys
import threading

import pytest
from driving import running, stored

from engine import practice
from engine.bots.styles import Opponent
from tui.dialogs.confirm import Confirm
from tui.widgets.composer import Composer

AWKWARD = ["[/b]", "[$500]", "[@click=app.quit]x[/]", "🙂 ok", "[final]"]


@pytest.fixture
def game(store, models):
    return lambda name="used-car", **more: (
        practice.start(store, models, name, Opponent("conceder", seed=3), **more).info.id
    )


async def assist(user, **fields):
    await user.press("a")
    await user.fill(**{"reference0": "9,000", "limit0": "8k", "name": "Dealer"} | fields)
    await user.press("ctrl+s")


async def test_a_whole_game_from_the_home_screen(store, models):
    async with running() as user:
        await user.press("enter", "enter")
        assert "Type an offer in your own words" in user.text
        await user.press(*"10k?")
        assert "offer: $10,000" in user.shown("#reads")
        assert "accept your draft" in user.shown("#will")
        await user.press("enter")
        while user.app.screen.snapshot.state.status == "open":
            await user.press("f4", "enter")
        assert "Their hidden values" in user.text
        await user.press("escape", "c")
        assert "of 1 talk" in user.text
    session = stored(store, models)
    assert session.entries[0].move.offer == {"price": 10000}
    assert session.info.status != "open"


async def test_the_forecast_follows_the_draft(game):
    async with running(game()) as user:
        chances = []
        for draft in ("I can pay 9,000", "I can pay 13,400"):
            user.app.screen.query_one(Composer).clear()
            await user.paste(draft)
            chances.append(int(user.shown("#will").split("%")[0].split()[-1].strip("<>")))
        assert chances[0] < chances[1]


async def test_an_offer_set_in_the_editor(game, store, models):
    async with running(game("campsite", role="neighbour")) as user:
        await user.press("f3")
        await user.fill(issue0="9", issue1="2", issue2="1")
        await user.press("enter")
        assert "there is only 3 to share" in user.text
        await user.fill(issue0="3")
        await user.press("enter", "enter")
    assert stored(store, models).entries[1].move.offer == {"food": 0, "water": 1, "firewood": 2}


async def test_a_close_read_from_words_asks_first(game, store, models):
    async with running(game()) as user:
        await user.send("I can pay 11,000")
        await user.send("Forget it, I'm going elsewhere. Bye.")
        assert isinstance(user.app.screen, Confirm)
        await user.press("enter")
        assert user.app.screen.query_one(Composer).text.startswith("Forget it"), (
            "the message is not lost"
        )
    assert stored(store, models).state.turns == 2


async def test_going_past_my_limit_asks_first(game, store, models):
    async with running(game()) as user:
        await user.send("I'll pay 13,450")
        assert "worse than your limit" in user.text
        await user.press("y")
    assert stored(store, models).entries[0].move.offer == {"price": 13450}


async def test_assist_takes_both_sides_and_a_reading_is_corrected_with_one_key(store, models):
    async with running(size=(80, 24)) as user:
        await assist(user)
        await user.send("Would you take 7200?")
        await user.send("No, 8.6 is my best")
        assert "offer: $8,600" in user.text
        await user.press("f2", *"8700", "enter")
        assert "offer: $8,700" in user.text
        await user.press("f5")
        assert "their limit" in user.text
    session = stored(store, models)
    assert [(e.turn.by, e.move.offer) for e in session.entries] == [
        (0, {"price": 7200}),
        (1, {"price": 8700}),
    ]
    assert session.game.sides[0].prefs["price"].limit == 8000


async def test_a_hunch_and_an_alias_change_the_belief(game):
    async with running(game("campsite")) as user:
        await user.menu("My hunch")
        await user.fill(hunch="water", aliases0="grub")
        await user.press("tab", "enter")
        assert "80%" in user.shown("#wants").splitlines()[0]
        await user.paste("I take 2 grub, you get the rest")
        assert "2 food" in user.shown("#reads")


async def test_text_stays_text(store, models):
    async with running() as user:
        await assist(user, name="[/b]", title="[$500]")
        for text in AWKWARD:
            await user.send(text)
            assert text in user.text
        await user.send("one\r\ntwo \x1b[2J\x07 three")
        assert "\x1b" not in user.text
        assert "one\ntwo" in user.shown("Bubble")
        await user.press("escape", "r")
        assert "[$500]" in user.text
        await user.press("escape", "c")
        assert "[/b]" in user.text
    assert [entry.turn.text for entry in stored(store, models).entries][:-1] == AWKWARD


async def test_quit_resume_and_review(game):
    async with running(game()) as user:
        await user.send("How about 10,500?")
        first = user.shown("#wants")
        await user.send("Then 10,900.")
        await user.press("ctrl+q")
    async with running() as user:
        await user.press("end", "enter")
        assert "Then 10,900." in user.text
        await user.press("escape", "r", "enter", "right")
        assert user.shown("#wants") == first
        assert "Then 10,900." not in user.shown("Bubble")


async def test_help_and_themes():
    async with running() as user:
        await user.press("question_mark")
        assert "Parley never sends anything" in user.shown("Static")
        await user.press("escape", "f9")
    async with running() as user:
        assert not user.app.current_theme.dark


async def test_no_model_runs_on_the_interfaces_thread(game, models, monkeypatch):
    session, threads = game("job-offer"), set()
    for model, name in (
        (models.reader, "read"),
        (models.listener, "listen"),
        (models.forecaster, "respond"),
    ):
        original = getattr(model, name)

        def watched(*arguments, real=original):
            threads.add(threading.current_thread())
            return real(*arguments)

        monkeypatch.setattr(model, name, watched)
    async with running(session) as user:
        await user.send("I'd like 135k and a June start")
    assert threads
    assert threading.main_thread() not in threads


def test_start_up_imports_stay_light():
    code = "import sys, tui.cli, tui.app; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {"numpy", "onnxruntime", "pydantic", "sqlite_utils", "torch"}.isdisjoint(loaded)


async def test_a_tiny_terminal_without_colour_still_plays(game, store, models, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running(game(), size=(30, 10)) as user:
        await user.paste("I can pay 10,000")
        assert "I can pay" in user.text
        await user.pilot.resize_terminal(120, 36)
        await user.press("enter")
        assert "Your best moves" in user.text
    assert stored(store, models).state.turns == 2
