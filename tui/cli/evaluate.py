"""`parley eval`."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from engine.errors import InputError
from tui.wiring import Services

if TYPE_CHECKING:
    from engine.game import Negotiation
    from models.evaluation.scores import Report, Score

SELF_PLAY = "bots"
json_option = click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")


@click.group("eval")
def evaluate() -> None:
    """Score the models on a corpus FILE; "bots" in its place means fresh games between bots."""


def scoring(command: Callable[..., None]) -> click.Command:
    held_out = click.option(
        "--held-out", is_flag=True, help="Score only the fifth that training leaves out."
    )
    return evaluate.command()(click.argument("file")(json_option(held_out(command))))


@scoring
def beliefs(file: str, as_json: bool, held_out: bool) -> None:
    """Priorities, favourite options and limits."""
    from models.evaluation.beliefs import evaluate_beliefs

    print_reports(
        evaluate_beliefs(progress(corpus(file, held_out)), Services().models), as_json, file
    )


@scoring
def reading(file: str, as_json: bool, held_out: bool) -> None:
    """Deals recovered from the messages alone."""
    from models.evaluation.reading import evaluate_reading

    print_reports(
        evaluate_reading(progress(corpus(file, held_out)), Services().models), as_json, file
    )


def corpus(file: str, only_held_out: bool = False) -> list["Negotiation"]:
    from models.selfplay import selfplay
    from models.splits import held_out
    from profiles.formats.corpus import read_corpus

    games = selfplay(1600, seed=1) if file == SELF_PLAY else read_corpus(file)
    return [game for game in games if held_out(game) or not only_held_out]


def progress(items: Iterable[Any], label: str = "Scoring") -> Iterable[Any]:
    from tqdm import tqdm

    return tqdm(items, label, file=sys.stderr, leave=False, disable=None)


def print_reports(reports: list["Report"], as_json: bool, source: str) -> None:
    import json

    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    filled = {
        report.title: rows
        for report in reports
        if (
            rows := {
                name: {m: s for m, s in row.items() if s}
                for name, row in report.rows.items()
                if any(row.values())
            }
        )
    }
    if not filled:
        raise InputError(f"{source}: no negotiation in it has the labels that this measure needs")
    if as_json:
        click.echo(json.dumps(filled, default=asdict))
        return
    for title, rows in filled.items():
        measures = list(dict.fromkeys(measure for row in rows.values() for measure in row))
        table = Table(
            "", *measures, title=f"{title} (95% intervals)", title_justify="left", box=None
        )
        for name, row in rows.items():
            table.add_row(Text(name), *(Text(_cell(row.get(measure))) for measure in measures))
        Console(width=None if sys.stdout.isatty() else 200).print(table, "")


def _cell(score: "Score | None") -> str:
    if score is None:
        return ""
    digits = 4 if 0 < abs(score.value) < 0.2 else 3
    interval = "" if score.low is None else f" ({score.low:.3f}-{score.high:.3f})"
    return f"{score.value:.{digits}f}{interval}"
