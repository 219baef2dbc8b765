"""What several commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

from engine.errors import ParleyError
from tui.choice import BACKENDS, LEARNERS, Choice
from tui.safe import harmless
from tui.wiring import Services

if TYPE_CHECKING:
    from tui.extras import Extras

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


student_option = click.option(
    "--student",
    type=click.Path(exists=True, resolve_path=True),
    help="The student's adapter folder or GGUF; the shipped adapter by default.",
)


def backend_options(command: F) -> F:
    model = "A hub name, a folder, a GGUF file or a server's address; the backend's default if left out."
    command = click.option("--model", metavar="NAME_OR_PATH", help=model)(command)
    return click.option(
        "--backend", type=click.Choice(BACKENDS), help="What runs the language model."
    )(command)


def learner_options(command: F) -> F:
    for option in (
        click.option(
            "--observer/--no-observer",
            default=None,
            help="Give TabPFN the language model's hidden states.",
        ),
        click.option(
            "--checkpoints",
            metavar="FOLDER",
            help="TabPFN's classifier.ckpt and regressor.ckpt, if not v2's.",
        ),
        click.option(
            "--source",
            metavar="bots|sessions|FILE",
            help="Where TabPFN's other rows come from; bots by default.",
        ),
        click.option(
            "--learner", type=click.Choice(LEARNERS), help="What forecasts their decisions."
        ),
    ):
        command = option(command)
    return command


def loaded(
    options: dict[str, Any], *, services: Services | None = None, quiet: bool = False
) -> "Extras":
    """The models that a command was asked to use. If they fail, so does the command."""
    from tui.extras import Extras

    extras = Extras(services or Services(), Choice().changed(options), stores=False)
    click.get_current_context().call_on_close(extras.close)
    if extras.load().notice and not quiet:
        say(f"parley: {extras.notice}", err=True)
    return extras


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise ParleyError(
            f"this needs the `{extra}` extra ({error}); see `parley doctor`"
        ) from None


def progress(items: Iterable[T], label: str = "Scoring") -> Iterable[T]:
    from tqdm import tqdm

    return tqdm(items, label, file=sys.stderr, leave=False, disable=None)


def say(text: str, *, err: bool = False) -> None:
    click.echo(harmless(text), err=err)
