"""One conformance suite for both local backends, and a real llama.cpp server."""

import json
import os
import shutil
import socket
import subprocess
import time

import numpy as np
import pytest
from driving import running
from games import goods, say

from engine.log import Refined
from models.language.interface import BackendError
from models.language.worker import Worker
from models.teacher.head import head_for
from tui.choice import Choice

pytestmark = pytest.mark.extras
PREFIX = "Some facts about Europe.\n"
CUES = ["The capital of France is", "The capital of Slovenia is", "The capital of Italy is"]
ANSWERS = [" Paris", " Ljubljana", " Rome"]
CHAT = [{"role": "user", "content": "What is the capital of France? Answer in one sentence."}]
TALK = goods(
    say(0, "Hello! What do you need?"),
    say(1, "We get very thirsty, so water. We have plenty of food."),
)


def alike(first, second):
    first, second = (states - states.mean(0) for states in (first, second))
    return np.corrcoef(first.ravel(), second.ravel())[0, 1]


def test_it_scores_continuations_of_one_token_or_several(model):
    scores = model.probe(PREFIX, CUES, ANSWERS).scores
    assert scores.argmax(1).tolist() == [0, 1, 2]
    assert (np.exp(scores).sum(1) <= 1).all()


def test_batching_and_the_cache_change_nothing(model):
    together = model.probe(PREFIX, CUES, ANSWERS, [8, 20])
    alone = []
    for cue in CUES:
        model.probe("Something else entirely.\n", ["So"], [])
        alone.append(model.probe(PREFIX + cue[:3], [cue[3:]], ANSWERS, [8, 20]))
    assert together.states.shape == (3, 2, model.description.width)
    assert together.scores == pytest.approx(
        np.concatenate([probe.scores for probe in alone]), abs=0.6
    )
    assert alike(together.states, np.concatenate([probe.states for probe in alone])) > 0.99


def test_it_streams_repeatably_and_survives_a_reader_that_stops(model):
    pieces = [*model.stream(CHAT, 20)]
    assert len(pieces) > 1
    assert "Paris" in "".join(pieces)
    next(model.stream(CHAT, 5))
    assert [*model.stream(CHAT, 6, 7)] == [*model.stream(CHAT, 6, 7)]


def test_the_backends_agree_with_each_other_and_with_a_plain_pass(workers, names):
    import torch

    from models.language.torch_model import pretrained

    first, second = (worker.probe(PREFIX, CUES, ANSWERS, [20]) for worker in workers.values())
    assert first.scores == pytest.approx(second.scores, abs=0.6)
    assert alike(first.states, second.states) > 0.99
    tokenizer, plain = pretrained(names["transformers"], torch.float32)
    with torch.no_grad():
        logits = plain(**tokenizer(PREFIX + CUES[2], return_tensors="pt")).logits[0, -1]
    assert first.scores[2, 2] == pytest.approx(
        logits.log_softmax(0)[tokenizer.encode(" Rome")].item(), abs=0.2
    )


def test_the_shipped_head_knows_its_model_on_both_backends_and_no_other(workers, small):
    assert all(head_for(worker, []) for worker in workers.values())
    other = Worker("transformers", small).load()
    assert head_for(other, []) is None
    other.close()


def test_the_teacher_changes_the_posterior_alike_on_both_backends(analyze, names):
    lines = [
        analyze(TALK, options=["--backend", b, "--model", name])[-1] for b, name in names.items()
    ]
    first, second, embedded = (line["top_priority"] for line in (*lines, analyze(TALK)[-1]))
    assert [line["backend"] for line in lines] == [*names]
    assert first == pytest.approx(second, abs=0.03)
    assert first != pytest.approx(embedded, abs=0.003)
    assert max(first, key=first.get) == "water"


async def test_the_app_refines_its_figures_and_names_the_model(start, store, names):
    session = start(*TALK["turns"], game=goods())
    async with running(session.info.id, choice=Choice("llama", names["llama"])) as user:
        assert "teacher (llama)" in user.text
        shown = user.app.screen.snapshot.outlook
    refined = store.events(session.info.id)[-1]
    assert isinstance(refined, Refined)
    assert refined.outlook.top_priority == shown.top_priority != session.outlook().top_priority


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "torn.gguf").write_bytes(b"GGUF" + bytes(99))
    with pytest.raises(BackendError, match=r"torn\.gguf"):
        Worker("llama", str(tmp_path / "torn.gguf")).load()


def test_a_real_llama_cpp_server(names, parley):
    if not (program := os.environ.get("LLAMA_SERVER") or shutil.which("llama-server")):
        pytest.skip("needs llama.cpp's llama-server on the PATH, or LLAMA_SERVER")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        program,
        "-m",
        names["llama"],
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "-c",
        "1024",
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while parley("models", "use", "server", f"http://127.0.0.1:{port}").exit_code:
                assert server.poll() is None
                time.sleep(0.2)
            model = Worker("server", f"http://127.0.0.1:{port}").load()
            assert "Paris" in "".join(model.stream(CHAT, 20))
            assert model.probe("", ["Is water wet?"], [" Yes", " banana"]).scores[0].argmax() == 0
            voice = parley(
                "eval",
                "voice",
                "--backend",
                "server",
                "--model",
                f"http://127.0.0.1:{port}",
                "--messages",
                2,
                "--json",
            )
            assert (
                json.loads(voice.stdout)["Wording, within two tries"]["a draft"]["passes"]["cases"]
                == 1
            )
            with pytest.raises(BackendError, match="no hidden states"):
                model.probe("", ["Hi"], [], [3])
        finally:
            server.kill()
