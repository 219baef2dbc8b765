"""A debrief as Markdown or as one HTML page, and its turns as CSV. Text stays text in each."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from typing import Literal

from jinja2 import Environment, PackageLoader, StrictUndefined

from engine.review.charts import Chart, ticks
from engine.review.debrief import Debrief, Line

Format = Literal["markdown", "html"]
MARKUP = re.compile(r"[\\`*_\[\]<>|#~&$!]")
BLOCK_START = re.compile(r"^(\d*)([-+=.)])(?=\s|$|[-=])")
# The plot's corners on a 640 by 260 canvas.
LEFT, RIGHT, TOP, BOTTOM = 70, 480, 15, 215


def render(debrief: Debrief, kind: Format) -> str:
    templates = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=kind == "html",
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"text": _markdown_text, "axes": _axes}
    return templates.get_template(f"debrief.{kind}.jinja").render(vars(debrief))


def turns_csv(sessions: Iterable[tuple[str, list[Line]]]) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerow(["session", "turn", "date", "speaker", "message", "reading", "tactics"])
    for session, lines in sessions:
        for number, line in enumerate(lines, 1):
            cells = (
                session,
                str(number),
                line.at,
                line.speaker,
                line.text,
                line.reading,
                " ".join(line.tactics),
            )
            writer.writerow(_inert(cell or "") for cell in cells)
    return out.getvalue()


def _inert(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return (
        f"'{cell}"
        if cell.lstrip().startswith(("=", "+", "-", "@")) or cell[:1] in ("\t", "\r")
        else cell
    )


def _markdown_text(text: str, indent: str = "") -> str:
    lines = (
        BLOCK_START.sub(r"\1\\\2", MARKUP.sub(r"\\\g<0>", line.strip()))
        for line in text.splitlines()
    )
    return f"  \n{indent}".join(line for line in lines if line)


def _axes(chart: Chart) -> list[tuple[Callable[[float], float], list[float]]]:
    """Per axis, a figure's place on the canvas and the figures to mark."""
    points = [point for series in chart.series for point in series.points]
    return [
        _axis([point[at] for point in points], *ends)
        for at, ends in enumerate(((LEFT, RIGHT), (BOTTOM, TOP)))
    ]


def _axis(
    figures: list[float], start: int, end: int
) -> tuple[Callable[[float], float], list[float]]:
    marks = ticks(figures)
    return lambda figure: round(
        start + (end - start) * (figure - marks[0]) / (marks[-1] - marks[0]), 1
    ), marks
