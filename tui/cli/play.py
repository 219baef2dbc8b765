"""Commands that open a session."""

import sys
from typing import TYPE_CHECKING, Any

import click

from engine.bots.styles import DEFAULT_STYLE, STYLES
from engine.errors import InputError
from tui.safe import harmless
from tui.wiring import Services

if TYPE_CHECKING:
    from engine.session import Session

plain_option = click.option(
    "--plain", is_flag=True, help="Plain lines of text; suits screen readers."
)


@click.command()
@click.argument("scenario")
@click.option("--bot", type=click.Choice(list(STYLES)), default=DEFAULT_STYLE, show_default=True)
@click.option("--seed", type=int, help="Draws the hidden values; random by default.")
@click.option("--role", help="The side you take; the scenario's first by default.")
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
def practice(
    scenario: str,
    bot: str,
    seed: int | None,
    role: str | None,
    turns: int | None,
    plain: bool,
    **rules: Any,
) -> None:
    """Play a bot. SCENARIO is a TOML file or one of: used-car, job-offer, campsite,
    supplier-contract, split-the-pot, price-haggle."""
    from engine.practice import start

    changes = {name: value for name, value in rules.items() if value is not None}
    if turns is not None:
        changes["max_turns"] = turns or None
    if not plain:
        _need_terminal()
    services = Services()
    session = start(services.store, services.models, scenario, bot, seed, role, changes)
    if plain:
        _play_plain(session)
    else:
        open_app(session.info.id)


@click.command()
@click.argument("session_id", metavar="ID")
@plain_option
def resume(session_id: str, plain: bool) -> None:
    """Continue a stored session."""
    from engine.practice import let_bot_move

    services = Services()
    info = services.store.info(session_id)
    if not plain:
        open_app(session_id)
    elif info.kind != "practice":
        raise InputError(f"{session_id} is not a practice game; --plain plays only those")
    else:
        session = services.open(session_id)
        let_bot_move(session)
        _play_plain(session)


def open_app(session_id: str | None) -> None:
    _need_terminal()
    from tui.app import ParleyApp

    app = ParleyApp(Services(), session_id)
    app.run()
    sys.exit(app.return_code)


def _need_terminal() -> None:
    if not sys.stdin.isatty():
        raise InputError(
            "the app needs a terminal; for pipes, use `parley practice SCENARIO --plain`"
        )


def _play_plain(session: "Session") -> None:
    from tui.plain import PlainGame

    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as lines:
        PlainGame(session, lines, lambda text: click.echo(harmless(text))).run()
