"""Each trainer end to end on a few made-up talks, and the shipped student at play."""

import gzip
import json
from itertools import cycle, permutations

import pytest
from games import act, bike, goods, offer, run, say

from models import embedded
from models.text.tactics import TACTICS
from profiles import finding

pytestmark = pytest.mark.extras
NAMES = ("food", "water", "firewood")


def camps(count):
    for number, order in zip(range(count), cycle(permutations(NAMES)), strict=False):
        turns = [
            say(1, f"I need {order[0]} most."),
            say(0, "I need food."),
            say(1, f"I don't need {order[2]}."),
        ]
        turns[1]["tactics"] = TACTICS[number % 2 :: 2]
        game = goods(
            *turns, offer(1, food=2, water=1, firewood=1), act(0, "accept"), id=f"camp-{number}"
        )
        game["sides"][1]["prefs"] = {
            name: {"per_unit": 5 - rank} for rank, name in enumerate(order)
        }
        yield game


def test_a_head_is_fitted_and_then_used(parley, corpus_file, analyze, small, tmp_path):
    backend = ["--backend", "transformers", "--model", small]
    assert (
        "pooled"
        in parley("train", "teacher", corpus_file(*camps(12)), *backend, "--work", tmp_path).stdout
    )
    assert analyze(*camps(1), options=backend)[-1]["backend"] == "transformers"


def test_a_student_is_trained_resumed_and_played_as_a_gguf(parley, corpus_file, small, tmp_path):
    command = [
        "train",
        "student",
        corpus_file(*camps(2)),
        "--out",
        tmp_path / "adapter",
        "--work",
        tmp_path,
    ]
    assert parley(*command).exit_code == 0
    weights = (tmp_path / "adapter/adapter_model.safetensors").read_bytes()
    assert parley(*command).exit_code == 0
    assert (tmp_path / "adapter/adapter_model.safetensors").read_bytes() == weights
    assert (
        parley("models", "convert", tmp_path / "adapter", tmp_path / "student.gguf").exit_code == 0
    )
    result = run(
        "practice",
        "campsite",
        "--bot",
        "student",
        "--student",
        tmp_path / "student.gguf",
        "--plain",
        stdin="I need water.\n",
    )
    assert "student bot: " in result.stdout, result.stderr


def test_the_shipped_student_states_a_belief_that_the_review_shows(parley, store, small):
    result = run(
        "practice",
        "campsite",
        "--bot",
        "student",
        "--plain",
        stdin="I really need water, it is my top priority.\n",
    )
    assert "believed" not in result.stdout
    session = finding.sessions(store)[0].id
    belief = json.loads(parley("export").stdout)["turns"][1]["belief"]
    assert max(belief, key=belief.get) == "water"
    assert "It believed your top priority was" in parley("review", session).stdout


def test_the_audit_covers_the_student_and_the_planner(parley, corpus_file, small):
    report = json.loads(
        parley("eval", "audit", corpus_file(*camps(3)), "--every", 1, "--json").stdout
    )
    assert report["Summary"]["parses"]["student"]["value"] == 1
    assert report["Summary"]["Brier"]["student"]["value"] < 5 / 36
    assert {"planner", "student"} == {*report["Forcing a belief"]["adversarial: action changes"]}


def test_the_embedded_models_retrain(parley, tmp_path, monkeypatch):
    from models.training import forecast_model, text_model

    monkeypatch.setattr(text_model, "GENERATED", 12)
    monkeypatch.setattr(text_model, "TEACHERS", 2)
    monkeypatch.setattr(forecast_model, "BOT_GAMES", 60)
    monkeypatch.setattr(forecast_model, "STEPS", 20)
    haggle = bike(say(0, "Would you take 120?"), offer(0, price=120), act(1, "accept"))
    for name in ("casino-train", "craigslist", "arena-open", "arena-frontier", "job", "ebay"):
        games = (
            camps(12)
            if name in ("casino-train", "job")
            else [haggle | {"id": f"{name}{n}"} for n in range(5)]
        )
        (tmp_path / f"{name}.jsonl.gz").write_bytes(
            gzip.compress("\n".join(map(json.dumps, games)).encode())
        )
    result = parley(
        "train", "embedded", tmp_path, "--out", tmp_path / "out", "--work", tmp_path / "work"
    )
    assert "Cross-validated" in result.stdout
    shipped = {path.name for path in embedded.WEIGHTS.iterdir() if path.is_file()}
    assert {path.name for path in (tmp_path / "out").iterdir()} == shipped
    scored = parley("eval", "decisions", tmp_path / "ebay.jsonl.gz", "--weights", tmp_path / "out")
    assert "calibration" in scored.stdout
