"""`parley train`."""

import re
from pathlib import Path
from typing import Any

import click

from engine.errors import InputError
from tui.cli.evaluate import corpus, show
from tui.cli.options import backend_options, loaded, needs_extra, progress, say
from tui.wiring import Services

CORPORA = ("casino-train", "craigslist", "arena-open", "arena-frontier", "job", "ebay")
PARTS = ("text", "tactics", "forecaster")
folder = click.Path(file_okay=False, path_type=Path)
work_option = click.option(
    "--work", type=folder, default="runs", show_default=True, help="Checkpoints; a rerun resumes."
)


@click.group()
def train() -> None:
    """Fit models on a corpus."""


@train.command()
@click.argument("data", type=folder)
@click.option("--out", type=folder, required=True, help="Where the weights go.")
@work_option
@click.option("--only", type=click.Choice(PARTS), help="Train one of the models.")
@click.option(
    "--without",
    type=click.Choice(CORPORA),
    multiple=True,
    help="Hide a corpus from the forecaster.",
)
def embedded(data: Path, out: Path, work: Path, only: str | None, without: tuple[str, ...]) -> None:
    """Retrain the shipped weights from the corpora in the folder DATA."""
    with needs_extra("train"):
        from models.training.forecast_model import train_forecaster
        from models.training.tactics import train_tactics
        from models.training.text_model import train_text
    if only not in (None, "text") and not (out / "encoder.onnx").exists():
        raise InputError(f"{out}: the {only} needs the text model there; leave out --only")
    corpora = {name: corpus(str(data / f"{name}.jsonl.gz")) for name in CORPORA}
    work.mkdir(parents=True, exist_ok=True)
    if only in (None, "text"):
        show([train_text(corpora, work, out)], False, str(data))
    if only in (None, "tactics"):
        train_tactics(corpora["casino-train"], out)
    if only in (None, "forecaster"):
        train_forecaster(corpora, work, out, without)


@train.command()
@click.argument("file")
@backend_options
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The head's file; by default where Parley looks for heads.",
)
@work_option
@click.option("--dialogues", type=click.IntRange(10), help="Use only this many.")
@click.option(
    "--beliefs",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="unseen.npz from `train embedded`: needed where the embedded model was trained on FILE.",
)
def teacher(
    file: str,
    out: Path | None,
    work: Path,
    dialogues: int | None,
    beliefs: Path | None,
    **options: Any,
) -> None:
    """Fit a head that lets a language model sharpen beliefs, on talks with known priorities."""
    from models.teacher.examples import examples, usable
    from models.teacher.fitting import FOLDS, fit_head

    services = Services()
    games = [game for game in corpus(file) if usable(game)][:dialogues]
    if len(games) < FOLDS * 2:
        raise InputError(
            f"{file}: needs {FOLDS * 2} talks with words, 2 to 5 issues and both sides' priorities"
        )
    chosen = (
        options
        if options["backend"]
        else {"backend": services.choice.backend, "model": services.choice.model}
    )
    if not (model := loaded(chosen, quiet=True).worker):
        raise InputError(
            "name a language model with --backend, or select one with `parley models use`"
        )
    head, report = fit_head(
        examples(progress(games, "Reading"), model, work), model, services.models, beliefs
    )
    show([report], False, file)
    out = out or services.teachers / (
        re.sub(r"[^\w.-]", "-", Path(model.description.name).name) + ".npz"
    )
    head.save(out)
    say(f"Saved {out}")


@train.command()
@click.argument("file")
@click.option("--out", type=folder, required=True, help="Where the adapter goes.")
@work_option
@click.option("--base", help="The model to adapt; SmolLM2-135M-Instruct by default.")
@click.option("--dialogues", type=click.IntRange(1), help="Use only this many.")
def student(file: str, out: Path, work: Path, base: str | None, dialogues: int | None) -> None:
    """Distil beliefs and the planner's moves into a language model, on talks like campsite."""
    from engine.view import terms_of
    from models.student.fields import BASE, check_fits
    from models.teacher.examples import usable

    with needs_extra("torch"):
        from models.training.student import train_student
    if not (games := [game for game in corpus(file) if usable(game)][:dialogues]):
        raise InputError(f"{file}: needs talks with words and both sides' priorities")
    for game in games:
        check_fits(terms_of(game))
    work.mkdir(parents=True, exist_ok=True)
    train_student(games, Services().models, base or BASE, work, out)
    say(f"Saved {out}. Play it: parley practice campsite --bot student --student {out}")
