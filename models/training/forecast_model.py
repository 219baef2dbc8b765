"""Trains the forecaster on the corpora and on games between bots."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from engine.ports import Models
from models.embedded import load_text
from models.forecast.embedded import EmbeddedForecaster
from models.selfplay import selfplay
from models.splits import held_out
from models.training.curriculum import Corpora
from models.training.export import save_arrays
from models.training.forecast_rows import Collector, Table
from models.training.forecaster import fit_forecaster

# Each source's share of a batch, and how many lengths of history each of its games is seen with.
SOURCES = {
    "arena-open": (0.22, 2),
    "arena-frontier": (0.16, 2),
    "craigslist": (0.16, 1),
    "casino-train": (0.1, 1),
    "job": (0.01, 1),
    "ebay": (0.16, 1),
    "bots": (0.35, 1),
}
BOT_GAMES = 7000
STEPS = 7000


def train_forecaster(
    corpora: Corpora, work: Path, out: Path, without: Collection[str] = ()
) -> None:
    """`out` must already hold the text model, which reads the corpora's offers."""
    text = load_text(out)
    collector = Collector(Models("embedded", text, text, EmbeddedForecaster({})))
    sources = []
    for name, (share, passes) in SOURCES.items():
        if name in without:
            continue
        saved = work / f"rows-{name}.npz"
        if not saved.exists():
            games = (
                selfplay(BOT_GAMES, 0)
                if name == "bots"
                else (g for g in corpora[name] if not held_out(g))
            )
            table = collector.table(name, games, passes)
            columns = {f"{task}.{i}": c for task, rows in table.items() for i, c in enumerate(rows)}
            np.savez(saved, allow_pickle=False, **columns)
        sources.append((_load(saved), share))
    save_arrays(out / "forecast.npz", fit_forecaster(sources, STEPS))


def _load(path: Path) -> Table:
    table: Table = {}
    with np.load(path) as stored:
        for name, column in stored.items():
            table.setdefault(name.split(".")[0], []).append(column)
    return table
