"""Commands over the stored sessions."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tui.cli.options import progress, say
from tui.safe import harmless, one_line
from tui.wiring import Services

if TYPE_CHECKING:
    from profiles.reports.render import Format

private_option = click.option(
    "--private", is_flag=True, help="Include limits, notes and other private values."
)


@click.command("import")
@click.argument("file")
@click.option(
    "--scenario", help="For a chat: what it is about, as a bundled scenario or a TOML file."
)
@click.option("--me", metavar="NAME", help="For a chat: which speaker is you.")
@click.option("--role", help="For a chat: your side; the scenario's first by default.")
@click.option("--group", help="For a chat: talks in one group are each other's rivals.")
@click.option(
    "--dates", type=click.Choice(["dmy", "mdy"]), help="Whether the day or the month comes first."
)
def import_(file: str, **options: Any) -> None:
    """Store what is in FILE, a file or folder: all of it, or nothing if any has a mistake."""
    from profiles.importing import ChatOptions, import_file

    services = Services()
    report = import_file(
        services.store,
        lambda: services.models,
        file,
        ChatOptions(**options),
        lambda games: progress(games, "Importing"),
    )
    say("\n".join(report))


@click.command()
@click.argument("session_id", metavar="[ID]", required=False)
@click.option(
    "--format", "kind", type=click.Choice(["jsonl", "csv"]), default="jsonl", show_default=True
)
@private_option
def export(session_id: str | None, kind: str, private: bool) -> None:
    """Print one stored session, or all of them, in the corpus format or as CSV."""
    from profiles import finding
    from profiles.transfer import corpus_line, exported

    services = Services()
    store = services.store
    ids = [
        info.id
        for info in (
            [store.info(session_id)] if session_id else finding.sessions(store, oldest_first=True)
        )
    ]
    if kind == "csv":
        from engine.review.debrief import transcript_of
        from profiles.reports.render import turns_csv

        _print_file(
            turns_csv((key, transcript_of(services.open(key), private=private)) for key in ids)
        )
    else:
        for key in ids:
            click.echo(corpus_line(exported(store, key, private=private)))


@click.command()
@click.argument("session_id", metavar="ID")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["markdown", "html"]),
    default="markdown",
    show_default=True,
)
@private_option
def review(session_id: str, kind: "Format", private: bool) -> None:
    """Print a session's debrief. Without --private it is fit to share, and so says less."""
    from engine.review.debrief import debrief_of
    from profiles.reports.render import render

    _print_file(render(debrief_of(Services().open(session_id), private=private), kind))


@click.command()
@click.option("--json", "as_json", is_flag=True, help="One JSON line per session.")
@click.option("--search", default="", help="Words in the title, the name or any message.")
@click.option("--with", "counterpart", metavar="NAME", help="Only talks with this counterpart.")
def sessions(as_json: bool, search: str, counterpart: str | None) -> None:
    """List stored sessions, oldest first."""
    import json

    from profiles import finding

    for info in finding.sessions(
        Services().store, search, {"counterpart": counterpart}, oldest_first=True
    ):
        if as_json:
            bot = info.bot
            click.echo(
                json.dumps(vars(info) | {"bot": bot and bot.style, "seed": bot and bot.seed})
            )
        else:
            parts = (info.id, info.updated[:10], info.status, info.title, info.counterpart or "")
            click.echo("  ".join(map(one_line, parts)))


@click.command()
@click.argument("name", required=False)
@click.option(
    "--rename", metavar="NEW", help="Rename them; another counterpart's name merges the two."
)
@click.option("--note", help="Replace your note on them.")
@click.option("--delete", is_flag=True, help="Remove them and every talk with them from the file.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def profile(
    name: str | None, rename: str | None, note: str | None, delete: bool, yes: bool
) -> None:
    """Print the briefing on NAME, or list every counterpart."""
    from engine.wording import counted
    from profiles import finding, upkeep
    from profiles.briefing import briefing_on

    services = Services()
    if name is None:
        for person in finding.counterparts(services.store):
            say(
                f"{one_line(person.name)}: {counted(person.talks, 'talk')}, last on {person.last[:10]}"
            )
        return
    upkeep.check_known(services.store, name)
    if delete:
        if yes or click.confirm(f"Delete {one_line(name)} and every talk with them?", abort=True):
            say(f"Deleted {counted(upkeep.delete_counterpart(services.store, name), 'talk')}.")
        return
    if note is not None:
        upkeep.annotate(services.store, name, note)
    if rename is not None:
        upkeep.rename_counterpart(services.store, name, rename)
    say(
        "\n".join(
            [
                rename or name,
                "",
                *briefing_on(services.store, lambda: services.models, rename or name),
            ]
        )
    )


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
def backup(file: Path | None) -> None:
    """Copy the store to FILE, or into the data folder's `backups`. Safe while Parley runs."""
    say(f"Saved {Services().store.connections.back_up(file)}")


def _print_file(text: str) -> None:
    """As UTF-8 whatever the console's encoding, since it is meant to be saved."""
    click.echo(harmless(text).rstrip("\n").encode())
