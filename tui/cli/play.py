"""Commands that open a session."""

import sys
from typing import TYPE_CHECKING, Any

import click

from engine.bots.styles import DEFAULT_STYLE, LEVELS, STUDENT, STYLES, SURPRISE, Opponent, any_seed
from engine.errors import InputError, ParleyError
from tui.cli.options import backend_options, loaded, say, student_option
from tui.wiring import Services

if TYPE_CHECKING:
    from engine.game import Stance
    from tui.extras import Extras

plain_option = click.option(
    "--plain", is_flag=True, help="Plain lines of text; suits screen readers."
)


@click.command()
@click.argument("scenario")
@click.option(
    "--bot",
    type=click.Choice([*STYLES, SURPRISE, STUDENT]),
    default=DEFAULT_STYLE,
    show_default=True,
)
@click.option("--level", type=click.Choice([*LEVELS]), default="normal", show_default=True)
@student_option
@click.option("--seed", type=int, help="Draws the hidden values; random by default.")
@click.option("--role", help="The side you take; the scenario's first by default.")
@click.option(
    "--hints/--no-hints", default=True, help="Whether beliefs, forecasts and advice are shown."
)
@click.option(
    "--style",
    type=click.Choice(["competitive", "balanced", "cooperative", "bond"]),
    help="How much the advice cares for their gain; competitive by default.",
)
@click.option(
    "--turns", type=click.IntRange(0), help="Turn limit for both sides together; 0 for none."
)
@click.option(
    "--discount", type=float, nargs=2, help="Each side's factor per round, first seat first."
)
@click.option(
    "--public-values/--private-values", default=None, help="Whether both sides' values are shown."
)
@click.option("--messages/--no-messages", default=None, help="Whether words go with offers.")
@plain_option
@backend_options
def practice(
    scenario: str, role: str | None, style: "Stance | None", plain: bool, **options: Any
) -> None:
    """Play a bot. SCENARIO is a TOML file or one of: used-car, job-offer, campsite,
    supplier-contract, split-the-pot, price-haggle."""
    from engine.practice import start

    rules = {
        k: options[k] for k in ("discount", "public_values", "messages") if options[k] is not None
    }
    if options["turns"] is not None:
        rules["max_turns"] = options["turns"] or None
    seed = any_seed() if options["seed"] is None else options["seed"]
    bot = Opponent(
        options["bot"], options["level"], seed, options["hints"], model=options["student"]
    )
    services, extras = _prepared(options, plain)
    session = start(services.store, services.models, scenario, bot, role, rules, style)
    _play(services, extras, session.info.id)


@click.command()
@click.argument("session_id", metavar="ID")
@plain_option
@backend_options
def resume(session_id: str, plain: bool, **options: Any) -> None:
    """Continue a stored session."""
    if Services().store.info(session_id).bot is None and plain:
        raise InputError(f"{session_id} is not a practice game; --plain plays only those")
    _play(*_prepared(options, plain), session_id)


def open_app(services: Services, session_id: str | None = None) -> None:
    _need_terminal()
    from tui.app import ParleyApp

    app = ParleyApp(services, session_id)
    app.run()
    sys.exit(app.return_code)


def _prepared(options: dict[str, Any], plain: bool) -> "tuple[Services, Extras | None]":
    """For --plain the models load first. Only one that was merely remembered may fail quietly."""
    services = Services()
    services.choice = services.choice.changed(options)
    if not plain:
        _need_terminal()
        return services, None
    chosen = {"backend": services.choice.backend, "model": services.choice.model}
    try:
        return services, loaded(chosen, services=services)
    except ParleyError as error:
        if options["backend"] or options["model"]:
            raise
        say(f"parley: carrying on with the embedded model: {error}", err=True)
        return services, loaded({}, services=services)


def _play(services: Services, extras: "Extras | None", session_id: str) -> None:
    if extras is None:
        return open_app(services, session_id)
    from tui.plain import PlainGame

    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as lines:
        return PlainGame(services, extras.models, session_id, lines, say).run()


def _need_terminal() -> None:
    if not sys.stdin.isatty():
        raise InputError(
            "the app needs a terminal; for pipes, use `parley practice SCENARIO --plain`"
        )
