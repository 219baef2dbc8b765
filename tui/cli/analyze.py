"""`parley analyze`."""

from typing import Any

import click

from tui.cli.options import backend_options, learner_options, loaded


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="One JSON line after each turn.")
@click.option(
    "--me", type=click.IntRange(0, 1), help="The seat advised; the negotiation's own by default."
)
@click.option(
    "--history", type=click.IntRange(0), help="Earlier negotiations in a profile; all by default."
)
@click.option("--last", is_flag=True, help="Only each negotiation's final line.")
@click.option("--advice", is_flag=True, help="Also give the best move.")
@backend_options
@learner_options
def analyze(
    file: str,
    as_json: bool,
    me: int | None,
    history: int | None,
    last: bool,
    advice: bool,
    **options: Any,
) -> None:
    """Replay the negotiations in FILE (- for standard input). Stores nothing."""
    from engine.replay import Replayer
    from profiles.formats.corpus import read_corpus
    from profiles.transfer import json_line
    from tui.analysis import as_text, line_of

    extras = loaded(options)
    replayer = Replayer(extras.models, history, extras.against if extras.adapts else None)
    for game in read_corpus(file):
        advisor = replayer.advisor(game, game.me if me is None else me)
        for position in replayer.follow(game, advisor):
            turns = position.state.turns
            if turns == len(game.turns) if last else turns > 0:
                line = line_of(game.id, advisor, position, advice)
                click.echo(json_line(line) if as_json else as_text(line, advisor.view))
