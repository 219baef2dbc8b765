"""Times every feature through the command line, the engine and the app, at two sizes."""

import asyncio
import os
import pty
import resource
import select
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import samples
from textual import events

from engine import scenario
from engine.advisor import Advisor
from engine.session import Session
from engine.view import view_of
from profiles import finding
from profiles.briefing import briefing_on
from profiles.transfer import corpus_line
from tui.app import ParleyApp
from tui.wiring import Services

PARLEY = [sys.executable, "-m", "tui"]
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("Practise")

Empty().run()
"""


def show(what, *figures):
    print(f"{what:<58}", *(f"{figure:>16}" for figure in figures), flush=True)


def ms(seconds, percentile=95):
    return f"{np.percentile(seconds, percentile) * 1000:.0f} ms"


def timed(job, *arguments):
    started = perf_counter()
    job(*arguments)
    return perf_counter() - started


def command(*arguments):
    return timed(
        lambda: subprocess.run(
            [*PARLEY, *map(str, arguments)], stdout=subprocess.DEVNULL, check=True
        )
    )


def launch(program):
    """Until the home screen's first choice is on a real terminal."""
    ours, theirs = pty.openpty()
    started, seen = perf_counter(), b""
    with subprocess.Popen(program, stdin=theirs, stdout=theirs, stderr=theirs) as app:
        while b"Practise" not in seen and select.select([ours], [], [], 30)[0]:
            seen += os.read(ours, 65536)
        taken = perf_counter() - started
        app.kill()
    return taken


def launching():
    empty, ours = np.median(
        [[launch(p) for p in ([sys.executable, "-c", EMPTY_APP], PARLEY)] for _ in range(5)], 0
    )
    show("launch: an empty Textual app, Parley, ratio", ms(empty), ms(ours), f"{ours / empty:.2f}")


def engine(models):
    game, times = samples.talk("job-offer", 1030), []
    advisor = Advisor(view_of(game, 0), models)
    position = advisor.start()
    for turn in game.turns:
        started = perf_counter()
        position = advisor.step(position, turn)
        advisor.outlook(position)
        times.append(perf_counter() - started)
    show(
        "reading, belief and forecast, p95: turn 10, turn 1,000", ms(times[5:35]), ms(times[1000:])
    )
    figures = []
    for game in (scenario.load("job-offer"), samples.eight_issues()):
        advisor, times = Advisor(view_of(game, 0), models), []
        for seed in range(5):
            position = advisor.start()
            for turn in samples.turns(game, 8, seed, worded=False):
                position = advisor.step(position, turn)
                times.append(timed(lambda a=advisor, p=position: a.outlook(p, advice=True)))
        figures.append(ms(times))
    show("advice, p95: 5 issues, 8 issues", *figures)


async def in_app(services, turns):
    session = Session.start(
        services.store, services.models, "assist", samples.talk("job-offer", turns, turns)
    )
    async with ParleyApp(services, session.info.id).run_test(size=(120, 36)) as pilot:
        app, shown = pilot.app, asyncio.Event()
        while not getattr(app.screen, "snapshot", None):
            await pilot.pause(0.05)
        screen, draw = app.screen, app.screen._show_reading
        screen._show_reading = lambda *figures: (
            draw(*figures),
            screen.call_after_refresh(shown.set),
        )

        async def until_drawn(event, done=lambda: True):
            await pilot.pause(0.03)
            started = perf_counter()
            shown.clear()
            app.post_message(event)
            while await shown.wait() and not done():
                shown.clear()
            return perf_counter() - started

        keys = [
            await until_drawn(events.Key(c if c != " " else "space", c))
            for c in "I would like 131k and 25 vacation days"
        ]
        sends = []
        for turn in samples.turns(session.game, 8, 99):
            screen.composer.put(turn.text.replace("How about", "Could we do"))
            screen.theirs, count = True, screen.snapshot.state.turns
            sends.append(
                await until_drawn(
                    events.Key("enter", None), lambda n=count: screen.snapshot.state.turns > n
                )
            )
    return ms(keys), ms(sends, 50), session.info.id


def commands(folder):
    def both(what, job, sizes, unit):
        show(
            f"{what}: {sizes[0]:,} and {sizes[1]:,} {unit}",
            *(f"{job(size):.2f} s" for size in sizes),
        )

    def corpus(count, worded):
        path = folder / f"{count}-{worded}.jsonl"
        if not path.exists():
            path.write_text(
                "".join(
                    corpus_line(samples.talk("used-car", 4, n, worded)) + "\n" for n in range(count)
                )
            )
        return path

    def chat(count):
        (path := folder / f"{count}.txt").write_text(
            samples.whatsapp(count).replace("Bo:", f"Bo{count}:")
        )
        return command("import", path, "--scenario", "used-car", "--me", "Ana")

    both(
        "analyze, no text",
        lambda n: command("analyze", corpus(n // 4, False), "--json"),
        (1000, 10000),
        "turns",
    )
    both(
        "analyze, text",
        lambda n: command("analyze", corpus(n // 4, True), "--json"),
        (100, 1000),
        "turns",
    )
    both(
        "analyze --advice",
        lambda n: command("analyze", corpus(n // 4, False), "--json", "--advice"),
        (100, 1000),
        "turns",
    )
    both("import a chat", chat, (100, 1000), "messages")
    both("import a corpus", lambda n: command("import", corpus(n, True)), (1000, 10000), "talks")
    show(
        "with 11,000 stored: sessions, export",
        *(f"{command(name):.2f} s" for name in ("sessions", "export")),
    )


def stored(services):
    store = services.store
    jobs = {
        "list": lambda: finding.sessions(store, limit=60),
        "search": lambda: finding.sessions(store, "budget 12", limit=60),
        "counterparts": lambda: finding.counterparts(store, limit=200),
    }
    show(f"with 11,000 stored: {', '.join(jobs)}", *(ms(timed(job)) for job in jobs.values()))
    opened = (ms(timed(briefing_on, store, lambda: services.models, "Seller 7")) for _ in range(2))
    show("a profile of 22 imported talks: first time, again", *opened)


def main():
    with TemporaryDirectory() as scratch:
        os.environ["PARLEY_HOME"] = scratch
        services = Services()
        launching()
        engine(services.models)
        short, long = (asyncio.run(in_app(services, turns)) for turns in (10, 1000))
        show("app, key to forecast, p95: 10 turns, 1,000 turns", short[0], long[0])
        show("app, a turn sent and drawn, median: 10 turns, 1,000", short[1], long[1])
        show(
            "peak memory of the app and this script",
            f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB",
        )
        reviews = (
            command("review", key, "--format", "html", "--private") for *_, key in (short, long)
        )
        show("review as HTML: 10 turns, 1,000 turns", *(f"{taken:.2f} s" for taken in reviews))
        commands(Path(scratch))
        stored(services)


if __name__ == "__main__":
    main()
