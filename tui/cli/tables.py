"""Prints an evaluation's reports."""

import json
import sys
from dataclasses import asdict

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from engine.errors import InputError
from models.evaluation.scores import Report, Score
from tui.safe import one_line


def print_reports(
    reports: list[Report], as_json: bool, source: str, *, errors: bool = False
) -> None:
    """With `errors`, figures carry a standard error in place of an interval."""
    filled = {}
    for report in reports:
        rows = {name: {m: s for m, s in row.items() if s} for name, row in report.rows.items()}
        if any(rows.values()):
            filled[report.title] = {name: row for name, row in rows.items() if row}
    if not filled:
        raise InputError(f"{source}: no negotiation in it has the labels that this measure needs")
    if as_json:
        click.echo(json.dumps(filled, default=asdict))
        return
    for title, kept in filled.items():
        measures = list(dict.fromkeys(measure for row in kept.values() for measure in row))
        heading = f"{title} ({'standard errors' if errors else '95% intervals'})"
        table = Table(
            "",
            *measures,
            title=Text(heading),
            title_justify="left",
            box=None,
            min_width=len(heading),
        )
        for name, row in kept.items():
            table.add_row(
                Text(one_line(name)), *(Text(_cell(row.get(m), errors)) for m in measures)
            )
        Console(width=None if sys.stdout.isatty() else 220).print(table, "")


def _cell(score: Score | None, errors: bool) -> str:
    if score is None:
        return ""
    digits = 4 if 0 < abs(score.value) < 0.2 else 3
    spread = ""
    if score.low is not None:
        spread = (
            f" ±{score.standard_error:.3f}" if errors else f" ({score.low:.3f} to {score.high:.3f})"
        )
    return f"{score.value:.{digits}f}{spread}"
