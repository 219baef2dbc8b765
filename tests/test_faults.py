"""Kills, full disks and closed pipes lose nothing. PARLEY_KILLS sets how many kills are tried."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from games import COMMAND, bike, offer, run, say

from engine.game import Turn
from engine.storage import StoreError
from profiles import finding
from profiles.store import SqliteStore

KILLS = int(os.environ.get("PARLEY_KILLS", "6"))
RELEASED = Path(__file__).with_name("stores")
PIPES = {
    "stdin": subprocess.PIPE,
    "stdout": subprocess.PIPE,
    "stderr": subprocess.PIPE,
    "text": True,
}
posix = pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
# A later release's step, slow enough to be killed in.
MIGRATE = """
import time
from profiles.home import data_folder
from profiles.migrations import migrations
from profiles.store import SqliteStore

@migrations()
def later(db):
    print(flush=True)
    db.execute("ALTER TABLE sessions ADD COLUMN extra TEXT")
    for _ in range(40):
        db.execute("UPDATE events SET body = body || ' '")
        time.sleep(0.002)

SqliteStore(data_folder()).rows("SELECT 1", [])
"""


def query(home, sql):
    with closing(sqlite3.connect(home / "parley.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return db.execute(sql).fetchall()


@pytest.mark.parametrize("seed", range(KILLS // 2))
def test_every_turn_shown_survives_a_kill(home, seed):
    command = [*COMMAND, "practice", "used-car", "--plain", "--turns", "0", "--seed", "1"]
    with subprocess.Popen(command, **PIPES) as game:
        game.stdin.write("".join(f"Lovely weather, part {chr(97 + n % 26)}.\n" for n in range(500)))
        game.stdin.flush()
        while not game.stdout.readline().startswith("Your move"):
            assert game.poll() is None
        time.sleep(Random(seed).uniform(0.02, 0.4))
        game.kill()
        shown = game.stdout.read().count("You: ")
    assert (
        query(home, "SELECT count(*) FROM messages WHERE messages MATCH 'weather'")[0][0] >= shown
    )
    assert run("export").stdout.count("weather") >= shown


@pytest.mark.parametrize("seed", range(KILLS // 3))
def test_a_killed_import_stores_all_or_nothing(home, store, corpus_file, seed):
    path = corpus_file(*(bike(offer(0, "x" * 900, price=n)) | {"id": str(n)} for n in range(2500)))
    finding.sessions(store)
    with subprocess.Popen([*COMMAND, "import", path], **PIPES) as importing:
        while not (home / "parley.db-journal").exists():
            assert importing.poll() is None
            time.sleep(0.005)
        time.sleep(Random(seed).uniform(0, 1))
        importing.kill()
    assert query(home, "SELECT count(*) FROM sessions") in ([(0,)], [(2500,)])


@pytest.mark.parametrize("seed", range(KILLS // 6))
def test_a_killed_migration_is_whole_or_undone_and_was_backed_up(home, start, seed):
    start(say(1, "Hello"))
    with subprocess.Popen([sys.executable, "-c", MIGRATE], **PIPES) as migrating:
        assert migrating.stdout.readline() == "\n"
        time.sleep(Random(seed).uniform(0, 0.12))
        migrating.kill()
    padding = query(home, "SELECT DISTINCT length(body) - length(rtrim(body)) FROM events")
    assert (padding, query(home, "SELECT count(*) FROM _sqlite_migrations")) in (
        ([(0,)], [(1,)]),
        ([(40,)], [(2,)]),
    )
    assert len([*home.glob("backups/*.db")]) == 1


def test_two_processes_on_one_store_lose_nothing(store):
    command = [*COMMAND, "practice", "used-car", "--plain", "--turns", "0"]
    games = [subprocess.Popen(command, **PIPES) for _ in range(2)]
    for game in games:
        game.stdin.write("Lovely weather.\n" * 15)
        game.stdin.flush()
    assert [game.communicate()[1] for game in games] == ["", ""]
    assert [info.turns for info in finding.sessions(store)] == [30, 30]


def test_a_full_disk_is_named_and_nothing_is_lost(start, store, home):
    session = start(say(1, "Hello"))
    with store.connections.reading() as db:
        db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="disk is full"):
        session.add(Turn(**say(0, "word " * 9000)))
    assert query(home, "SELECT turns FROM sessions") == [(1,)]


def test_a_data_folder_that_cannot_be_written_is_named(parley, home):
    home.write_text("a file, not a folder")
    result = parley("sessions")
    assert (result.exit_code, str(home) in result.stderr) == (1, True)


def test_a_backup_opens_and_overwrites_nothing(parley, start, tmp_path):
    start(say(1, "Hello"))
    (tmp_path / "copy").mkdir()
    assert [parley("backup", tmp_path / "copy/parley.db").exit_code for _ in range(2)] == [0, 2]
    assert len(finding.sessions(SqliteStore(tmp_path / "copy"), "hello")) == 1


@pytest.mark.parametrize("release", sorted(RELEASED.glob("*.db")), ids=lambda path: path.stem)
def test_a_store_from_each_release_opens_whole(parley, home, release):
    home.mkdir()
    shutil.copy(release, home / "parley.db")
    games = [json.loads(line) for line in parley("export", "--private").stdout.splitlines()]
    assert games == [
        json.loads(line) for line in release.with_suffix(".jsonl").read_text().splitlines()
    ]
    assert all(parley("review", game["id"], "--private").exit_code == 0 for game in games)
    assert "Your note: slow to reply" in parley("profile", "Sam").stdout


@posix
def test_a_closed_pipe_and_ctrl_c_end_quietly(corpus_file):
    path = corpus_file(*[bike(offer(0, price=100))] * 5000)
    for stop in (
        lambda process: process.stdout.close(),
        lambda process: process.send_signal(signal.SIGINT),
    ):
        with subprocess.Popen([*COMMAND, "analyze", path, "--json"], **PIPES) as process:
            process.stdout.readline()
            stop(process)
            if not process.stdout.closed:
                process.stdout.read()
            assert process.stderr.read().strip() in ("", "Aborted!")
