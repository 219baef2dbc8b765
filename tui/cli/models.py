"""`parley models` and `parley doctor`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from engine.errors import InputError
from tui.choice import BACKENDS, Choice
from tui.cli.options import learner_options, loaded, needs_extra, say
from tui.wiring import Services


@click.group(invoke_without_command=True)
@click.pass_context
def models(ctx: click.Context) -> None:
    """List, download and select language models."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_)


@models.command("list")
def list_() -> None:
    """The suggested models, and which one is selected."""
    from models.language.catalog import SUGGESTED, TABPFN, cached

    choice = Services().choice
    say(
        f"Selected: {choice.backend} {choice.model or ''}".strip()
        + f"; forecasts by {choice.learner}\n"
    )
    for model in SUGGESTED:
        here = "downloaded" if cached(model.name) else "not downloaded"
        say(f"{model.backend:<13}{model.name}\n{'':<13}{model.about} ({here})")
    here = "downloaded" if all(map(cached, TABPFN.values())) else "not downloaded"
    say(f"{'learner':<13}tabpfn\n{'':<13}forecasts of their decisions; a GPU helps ({here})")
    say("\nparley models download NAME, then parley models use BACKEND [NAME]")


@models.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def download(name: str, yes: bool) -> None:
    """Fetch NAME from Hugging Face: OWNER/MODEL, OWNER/MODEL/FILE.gguf, a backend, or tabpfn."""
    from models.language import catalog

    names = (
        [*catalog.TABPFN.values()]
        if name == "tabpfn"
        else [catalog.default_model(name) if name in BACKENDS else name]
    )
    if not (size := sum(catalog.download(each, size_only=True) for each in names)):
        say("Already here.")
    elif yes or click.confirm(f"Download {size / 1e6:,.0f} MB from Hugging Face?", abort=True):
        for each in names:
            catalog.download(each)
        say("Done. `parley models use` selects it.")


@models.command()
@click.argument("backend", type=click.Choice(BACKENDS))
@click.argument("model", required=False)
@learner_options
def use(**options: Any) -> None:
    """Select what the app and practice use from now on. It is loaded once, to be sure it works."""
    for key in ("model", "source", "checkpoints"):
        if options[key] and (path := Path(options[key]).expanduser()).exists():
            options[key] = str(path.absolute())
    label = loaded(options).label
    Services().settings.set("models", asdict(Choice().changed(options)))
    say(f"Selected: {label}")


@models.command()
@click.argument("name")
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def convert(name: str, out: Path) -> None:
    """Write the SmolLM2 model or student NAME to OUT, as a GGUF for the llama backend."""
    if out.exists() or not out.parent.is_dir():
        raise InputError(f"{out}: already exists, or its folder does not")
    with needs_extra("torch"):
        import torch

        from models.language.convert import write_gguf
        from models.language.torch_model import pretrained
    write_gguf(*pretrained(name, torch.float32), out)
    say(f"Saved {out}")


@click.command()
def doctor() -> None:
    """Say what this machine can run, and how to get the rest."""
    from tui.doctor import findings

    for line in findings(Services()):
        say(line)
