import json

import numpy as np
import pytest
from driving import running
from games import act, bike, offer

from engine.advisor import Advisor
from engine.game import Negotiation
from engine.view import view_of
from models.forecast.learners import TabPFN, Trees
from models.forecast.observer import Observer
from models.forecast.table import BLOCKS, Builder
from models.forecast.tabular import Tabular
from tui.choice import Choice

pytestmark = pytest.mark.extras


def haggles(seller, least, count):
    prices = (95 + 7 * n % 50 for n in range(count))
    answers = (
        (p, act(1, "accept") if p > least else offer(1, price=(p + 160) / 2)) for p in prices
    )
    return [
        bike(offer(0, f"Would {p} do?", price=p), answer, seller=seller) for p, answer in answers
    ]


@pytest.fixture(scope="session")
def checkpoints(tmp_path_factory):
    """Real TabPFN checkpoints, tiny and untrained: they prove the plumbing, not the forecasts."""
    import torch
    from tabpfn import TabPFNClassifier, TabPFNRegressor
    from tabpfn.architectures import tabpfn_v2
    from tabpfn.architectures.shared.bar_distribution import FullSupportBarDistribution
    from tabpfn.base import ModelSpecs
    from tabpfn.constants import ModelVersion
    from tabpfn.inference_config import InferenceConfig
    from tabpfn.model_loading import save_tabpfn_model

    folder, rows = tmp_path_factory.mktemp("tabpfn"), np.random.default_rng(0).normal(size=(20, 3))
    for name, task, estimator, classes in (
        ("classifier", "multiclass", TabPFNClassifier, 10),
        ("regressor", "regression", TabPFNRegressor, 0),
    ):
        config = tabpfn_v2.TabPFNV2Config(
            emsize=8, nlayers=1, nhead=1, max_num_classes=classes, num_buckets=20
        )
        bars = None if classes else FullSupportBarDistribution(torch.linspace(-3, 3, 21))
        specs = ModelSpecs(
            tabpfn_v2.get_architecture(config),
            config,
            InferenceConfig.get_default(task, ModelVersion.V2),
            bars,
        )
        save_tabpfn_model(
            estimator(model_path=specs, n_estimators=1).fit(rows, rows[:, 0] > 0),
            folder / f"{name}.ckpt",
        )
    return folder


def test_tabpfn_forecasts_through_analyze(analyze, checkpoints, corpus_file):
    source = corpus_file(*haggles("Al", 125, 50), name="source.jsonl")
    options = ["--learner", "tabpfn", "--checkpoints", checkpoints, "--source", source]
    line, embedded = (analyze(*haggles("Sam", 110, 2), options=o)[-2] for o in (options, []))
    assert 0 < line["accept"] != embedded["accept"]
    assert sum(line["responses"].values()) == pytest.approx(1)
    assert line["next_offer"]["price"]["low"] <= line["next_offer"]["price"]["high"]


async def test_tabpfn_refines_the_app(start, checkpoints, corpus_file):
    session = start(offer(0, price=120))
    choice = Choice(
        learner="tabpfn",
        checkpoints=str(checkpoints),
        source=str(corpus_file(*haggles("Al", 125, 50))),
    )
    async with running(session.info.id, choice=choice) as user:
        assert user.app.screen.snapshot.outlook.accept != session.outlook().accept, user.notices


def test_missing_weights_start_no_download(tmp_path):
    with pytest.raises(Exception, match=r"classifier\.ckpt: not here"):
        TabPFN(tmp_path)


def test_the_table_learns_a_counterpart_from_their_games_and_its_curve_never_falls(models):
    games = lambda *how: [Negotiation.model_validate(game) for game in haggles(*how)]  # noqa: E731
    tabular = Tabular(Trees(), Builder(models.reader.embed), models, games("Al", 125, 60))
    advisor = Advisor(view_of(games("Sam", 0, 1)[0], 0), models)
    offers, situation = (
        [{"price": float(p)} for p in range(90, 160, 5)],
        advisor.situation(advisor.start()),
    )
    easy, hard = (
        tabular.forecaster("Sam", games("Sam", least, 16)).respond(situation, offers, "")[:, 0]
        for least in (100, 143)
    )
    assert (np.diff(easy) > -1e-9).all()
    assert easy.mean() > hard.mean() + 0.1


def test_the_observer_is_cached_by_model_and_prompt(workers, store):
    first, second = (Observer(worker, store) for worker in workers.values())
    states = first.states("They offer 5.\n", "Accept?")
    second.states("They offer 5.\n", "Accept?")
    assert (first.states("They offer 5.\n", "Accept?") == states).all()
    assert store.rows("SELECT count(*) FROM observations", []) == [(2,)]


def test_the_ablation_names_every_block_and_the_prompted_baseline(parley, corpus_file, small):
    result = parley(
        "eval",
        "decisions",
        corpus_file(*haggles("Sam", 120, 22), *haggles(None, 125, 8)),
        "--backend",
        "transformers",
        "--model",
        small,
        "--json",
    )
    rows = json.loads(result.stdout)["The table with random trees, K = 16"]
    assert f"{small}, prompted" in rows
    assert all(rows[f"without {block}"]["AUC"]["cases"] == 6 for block in BLOCKS)
