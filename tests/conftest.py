import json
import multiprocessing
from pathlib import Path

import pytest
from click.testing import CliRunner
from games import bike
from hypothesis import settings

from engine.game import Negotiation, Turn
from engine.session import Session
from models import embedded
from profiles.store import SqliteStore
from tui.cli import main

SHARED = Path(__file__).parents[2] / "shared"

# As on macOS and Windows.
multiprocessing.set_start_method("spawn", force=True)
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PARLEY_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def models():
    return embedded.load()


@pytest.fixture
def store(home):
    return SqliteStore(home)


@pytest.fixture
def start(store, models):
    """Starts an Assist session with some turns."""

    def begin(*turns, game=None):
        session = Session.start(store, models, "assist", Negotiation.model_validate(game or bike()))
        for turn in turns:
            session.add(Turn(**turn))
        return session

    return begin


@pytest.fixture
def parley():
    """Runs the command in this process."""
    return lambda *arguments: CliRunner().invoke(
        main, [*map(str, arguments)], catch_exceptions=False
    )


@pytest.fixture
def corpus_file(tmp_path):
    def write(*games, name="talks.jsonl"):
        path = tmp_path / name
        path.write_text("".join(json.dumps(game) + "\n" for game in games))
        return path

    return write


@pytest.fixture
def analyze(parley, corpus_file):
    def run(*games, options=()):
        result = parley("analyze", corpus_file(*games), "--json", *options)
        assert result.exit_code == 0, result.output
        return [json.loads(line) for line in result.stdout.splitlines()]

    return run


@pytest.fixture
def shared():
    def find(name):
        if not (SHARED / name).exists():
            pytest.skip(f"needs the corpus file {name}, which is not part of the project")
        return SHARED / name

    return find
