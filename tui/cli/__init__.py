"""The `parley` command. Commands import what they need when run, so that start-up stays light."""

import io
import os
import sys
from typing import Any

import click

from engine.errors import InputError, ParleyError
from tui.cli import analyze, evaluate, models, play, stored, train
from tui.safe import harmless
from tui.wiring import Services


class Parley(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ParleyError as error:
            click.echo(f"parley: {harmless(str(error))}", err=True)
            ctx.exit(2 if isinstance(error, InputError) else 1)


@click.group(
    cls=Parley,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="parley")
@click.pass_context
def main(ctx: click.Context) -> None:
    """A negotiation assistant. With no command, opens the app."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that cannot show a character should not stop the command.
        sys.stdout.reconfigure(errors="replace")
    if ctx.invoked_subcommand != "train":
        # The matrices are tiny: threads would only spin and take the interface's core.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if ctx.invoked_subcommand is None:
        play.open_app(Services())


for command in (
    play.practice, play.resume, analyze.analyze, stored.import_, stored.export, stored.sessions,
    stored.review, stored.profile, stored.backup, evaluate.evaluate, train.train, models.models,
    models.doctor,
):  # fmt: skip
    main.add_command(command)
