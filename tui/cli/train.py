"""`parley train`."""

from pathlib import Path

import click

from engine.errors import InputError, ParleyError
from tui.cli.evaluate import corpus, print_reports

CORPORA = ("casino-train", "craigslist", "arena-open", "arena-frontier", "job", "ebay")
folder = click.Path(file_okay=False, path_type=Path)


@click.group()
def train() -> None:
    """Fit models on a corpus."""


@train.command()
@click.argument("data", type=folder)
@click.option("--out", type=folder, required=True, help="Where the weights go.")
@click.option(
    "--work", type=folder, default="runs", show_default=True, help="Checkpoints; a rerun resumes."
)
@click.option(
    "--only", type=click.Choice(["text", "forecaster"]), help="Train one of the two models."
)
@click.option(
    "--without",
    type=click.Choice(CORPORA),
    multiple=True,
    help="Hide a corpus from the forecaster.",
)
def embedded(data: Path, out: Path, work: Path, only: str | None, without: tuple[str, ...]) -> None:
    """Retrain the shipped weights from the corpora in the folder DATA."""
    try:
        from models.training.forecast_model import train_forecaster
        from models.training.text_model import train_text
    except ImportError as error:
        raise ParleyError(f"training needs the `train` extra ({error})") from None
    if only == "forecaster" and not (out / "encoder.onnx").exists():
        raise InputError(f"{out}: the forecaster needs the text model there; leave out --only")
    corpora = {name: corpus(str(data / f"{name}.jsonl.gz")) for name in CORPORA}
    work.mkdir(parents=True, exist_ok=True)
    if only != "forecaster":
        print_reports([train_text(corpora, work, out)], False, str(data))
    if only != "text":
        train_forecaster(corpora, work, out, without)
