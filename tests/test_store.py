import json
import os
import sqlite3
import stat

import pytest
from games import act, bike, goods, offer, say
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.game import Turn
from engine.session import Session
from engine.storage import ConflictError, StoreError
from profiles import finding
from profiles.store import SqliteStore


def reopened(session, home):
    return Session(SqliteStore(home), session.models, session.info.id)


def test_a_session_resumes_as_it_stood(start, home):
    session = start(
        say(1, "I need the water most."), say(0, "I take 3 food, you get the rest."), game=goods()
    )
    again = reopened(session, home)
    assert (again.entries, again.state, again.outlook()) == (
        session.entries,
        session.state,
        session.outlook(),
    )


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_only_the_owner_can_read_the_store(start, home):
    start(say(1, "Hello"))
    assert [stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (home, *home.iterdir())] == [0, 0]


def test_a_correction_is_a_new_event_and_later_readings_follow(start, store, home):
    session = start(
        say(1, "I want 150."), say(0, "Too much."), say(1, "OK, I'll knock another 10 off.")
    )
    before, forecast = store.events(session.info.id), session.outlook(1)
    session.correct(0, Turn(**offer(1, "I want 150.", price=155)))
    assert session.state.table == reopened(session, home).state.table == {"price": 145}
    assert store.events(session.info.id)[:-1] == before
    assert session.outlook(1) == forecast, "what was forecast then stays on record"


def test_a_profile_grows_when_a_session_ends(start):
    first = start(offer(0, price=120))
    assert not start().profile.records
    first.add(Turn(**act(1, "accept")))
    (record,) = start().profile.records
    assert (record.status, list(record.accepted)) == ("agreed", [0.25])
    assert not start(game=bike(seller="Alex")).profile.records


def test_a_failed_write_changes_nothing(start, store):
    session = start(offer(1, price=160))
    with store.connections.reading() as db:
        db.execute("PRAGMA query_only = ON")
    with pytest.raises(StoreError, match="Nothing was changed"):
        session.add(Turn(**offer(0, price=100)))
    assert (len(session.entries), session.state.table) == (1, {"price": 160})


def test_two_windows_on_one_session_lose_nothing(start, home):
    first = start()
    second = reopened(first, home)
    first.add(Turn(**say(1, "From the first")))
    with pytest.raises(ConflictError):
        second.add(Turn(**say(0, "From the second")))
    second.add(Turn(**say(0, "From the second")))
    assert [entry.turn.text for entry in reopened(first, home).entries] == [
        "From the first",
        "From the second",
    ]


def test_a_damaged_or_newer_store_is_refused_and_left_alone(start, home, parley):
    start()
    with sqlite3.connect(home / "parley.db") as db:
        db.execute(
            "INSERT INTO _sqlite_migrations (migration_set, name, applied_at) VALUES ('parley', 'later', '')"
        )
    for content, cause in (
        ((home / "parley.db").read_bytes(), "newer Parley"),
        (b"junk" * 999, "not a database"),
    ):
        (home / "parley.db").write_bytes(content)
        result = parley("sessions")
        assert (result.exit_code, cause in result.stderr) == (1, True)
        assert (home / "parley.db").read_bytes() == content


GAMES = [
    bike(say(1, "160 [/b] \x1b[31m 🙂\nsecond line"), offer(0, price=135.5), act(1, "accept")),
    goods(say(1, "hi") | {"at": "2027-01-02T10:00:00"}, me=1, rules={"discount": [0.9, 1]}),
]


def test_import_then_export_loses_nothing(parley, corpus_file):
    assert "Imported 2" in parley("import", corpus_file(*GAMES)).stdout
    assert [json.loads(line) for line in parley("export", "--private").stdout.splitlines()] == GAMES
    listed = [json.loads(line) for line in parley("sessions", "--json").stdout.splitlines()]
    assert [(row["id"], row["status"]) for row in listed] == [("bike", "agreed"), ("goods", "open")]


def test_an_export_leaves_private_values_out_unless_asked(parley, corpus_file):
    parley("import", corpus_file(*GAMES))
    game = json.loads(parley("export", "bike", "--format", "jsonl").stdout)
    assert [side["prefs"] for side in game["sides"]] == [
        {"price": {"wants": w}} for w in ("low", "high")
    ]
    assert game["turns"] == GAMES[0]["turns"]


def test_importing_again_adds_nothing_and_a_clash_of_ids_loses_nothing(
    parley, corpus_file, tmp_path
):
    parley("import", corpus_file(*GAMES))
    (tmp_path / "again.jsonl").write_text(parley("export").stdout)
    assert "Imported 0" in parley("import", tmp_path / "again.jsonl").stdout
    assert "Imported 1; skipped 2" in parley("import", corpus_file(*GAMES, bike())).stdout


def test_an_import_is_all_or_nothing(parley, corpus_file):
    assert parley("import", corpus_file(*GAMES, {"issues": []})).exit_code == 2
    assert parley("sessions", "--json").stdout == ""


def test_imported_talks_count_toward_a_profile(parley, corpus_file, start):
    parley("import", corpus_file(bike(say(0, "Would you take 120?"), say(1, "Deal!"))))
    assert start().profile.accepted.tolist() == [0.25]


def test_casinos_own_json_gives_the_same_games_as_the_corpus(shared):
    from profiles.formats.corpus import read_corpus

    corpus = {game.id: game for game in read_corpus(str(shared("data/casino-train.jsonl.gz")))}
    pairs = [
        (game, corpus[game.id])
        for game in read_corpus(str(shared("samples/casino.json")))
        if game.id in corpus
    ]
    assert pairs
    assert all((ours.turns, ours.sides) == (theirs.turns, theirs.sides) for ours, theirs in pairs)


@given(
    st.lists(st.tuples(st.sampled_from(["add", "correct", "remove", "undo"]), st.integers(0, 99)))
)
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_any_edits_and_undos_give_what_a_plain_list_would(start, home, steps):
    session, versions = start(), [[]]
    for what, n in steps[:12]:
        now, turn = versions[-1], Turn(**offer(n % 2, price=n), at="2027-01-02")
        if what == "add":
            session.add(turn)
            versions.append([*now, turn])
        elif what == "undo" and len(versions) > 1:
            session.undo()
            versions.pop()
        elif what != "undo" and now:
            at = n % len(now)
            session.correct(at, turn) if what == "correct" else session.remove(at)
            versions.append(now[:at] + [turn] * (what == "correct") + now[at + 1 :])
    again = reopened(session, home)
    assert [entry.turn for entry in again.entries] == versions[-1]
    assert again.state == session.state


@pytest.mark.parametrize(
    ("query", "found"),
    [("don't", 1), ("$5,000", 1), ("DON\u2019T pay", 1), ("sam", 2), ("road", 2), ("5,001", 0), ("scratched", 0),
     ('"', 0), ("  ", 2), ("NEAR( * -", 0), ("%", 0)],
)  # fmt: skip
def test_search_takes_words_as_words(start, store, query, found):
    start(say(0, "I don't think so."), say(1, "Then pay $5,000"))
    start(say(0, "It is scratched.")).remove(0)
    assert len(finding.sessions(store, query)) == found
