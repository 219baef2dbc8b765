"""Commands over the stored sessions."""

import click

from engine.errors import InputError
from tui.safe import one_line
from tui.wiring import Services


@click.command("import")
@click.argument("file")
def import_(file: str) -> None:
    """Store the negotiations in FILE: all of them, or none if any has a mistake."""
    from profiles.formats.corpus import read_corpus
    from profiles.transfer import import_games

    report = import_games(Services().store, read_corpus(file))
    if not report.added and not report.already_there:
        raise InputError(
            f"{file}: no negotiation found; expected the corpus format or CaSiNo's JSON"
        )
    click.echo(f"Imported {report.added}; skipped {report.already_there} already stored.")


@click.command()
@click.argument("session_id", metavar="[ID]", required=False)
@click.option("--format", "kind", type=click.Choice(["jsonl"]), default="jsonl", show_default=True)
@click.option("--private", is_flag=True, help="Include limits and other private values.")
def export(session_id: str | None, kind: str, private: bool) -> None:
    """Print one stored session, or all of them, in the corpus format."""
    from profiles.transfer import corpus_line, exported

    store = Services().store
    for info in [store.info(session_id)] if session_id else store.oldest_first():
        click.echo(corpus_line(exported(store, info.id, private=private)))


@click.command()
@click.option("--json", "as_json", is_flag=True, help="One JSON line per session.")
def sessions(as_json: bool) -> None:
    """List stored sessions, oldest first."""
    import json

    for info in Services().store.oldest_first():
        parts = (info.id, info.updated[:10], info.status, info.title, info.counterpart or "")
        click.echo(json.dumps(vars(info)) if as_json else "  ".join(map(one_line, parts)))
