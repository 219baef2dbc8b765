"""`parley eval`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine.errors import InputError, ParleyError
from tui.cli.options import backend_options, loaded, needs_extra, progress, say, student_option
from tui.wiring import Services

if TYPE_CHECKING:
    from engine.game import Negotiation
    from models.evaluation.scores import Report

SELF_PLAY = "bots"
json_option = click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")


@click.group("eval")
def evaluate() -> None:
    """Score the models on a corpus FILE; "bots" in its place means fresh games between bots."""


def scoring(command: Callable[..., None]) -> click.Command:
    held_out = click.option(
        "--held-out", is_flag=True, help="Score only the fifth that training leaves out."
    )
    return evaluate.command()(click.argument("file")(json_option(held_out(command))))


@scoring
@backend_options
def beliefs(file: str, as_json: bool, held_out: bool, **options: Any) -> None:
    """Priorities, favourite options and limits."""
    from models.evaluation.beliefs import evaluate_beliefs

    games = progress(corpus(file, held_out))
    show(evaluate_beliefs(games, Services().models, loaded(options).models), as_json, file)


@scoring
def reading(file: str, as_json: bool, held_out: bool) -> None:
    """Deals recovered from the messages alone."""
    from models.evaluation.reading import evaluate_reading

    show(evaluate_reading(progress(corpus(file, held_out)), Services().models), as_json, file)


@scoring
def tactics(file: str, as_json: bool, held_out: bool) -> None:
    """F1 of the tactic labels."""
    from models.evaluation.tactics import evaluate_tactics

    show(evaluate_tactics(progress(corpus(file, held_out)), Services().models), as_json, file)


@scoring
@click.option(
    "--weights",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Retrained embedded weights.",
)
@click.option(
    "--table",
    type=click.Choice(["tabpfn", "trees"]),
    help="Also ablate the table's blocks with this learner; trees if a backend is given.",
)
@click.option(
    "--checkpoints", type=click.Path(path_type=Path), help="A folder of TabPFN checkpoints."
)
@backend_options
def decisions(
    file: str,
    as_json: bool,
    held_out: bool,
    weights: Path | None,
    table: str | None,
    checkpoints: Path | None,
    **options: Any,
) -> None:
    """Their response and next offer, by how many earlier talks are known.

    With a backend, also what its hidden states add, and how it does when prompted."""
    from models import embedded, splits
    from models.evaluation.decisions import evaluate_decisions

    games, models = corpus(file), embedded.load(weights) if weights else Services().models
    extras = loaded(options, quiet=True)
    reports = evaluate_decisions(progress(games), models, splits.held_out if held_out else bool)
    if table or extras.worker:
        with needs_extra("torch"):
            from models.evaluation.ablation import evaluate_blocks
            from models.forecast.learners import TabPFN, Trees
            from models.forecast.observer import Observer
            from models.forecast.table import Builder

            learner = TabPFN(checkpoints) if table == "tabpfn" else Trees()
            observer = (
                Observer(extras.worker)
                if extras.worker and extras.worker.description.layers
                else None
            )
            builder = Builder(models.reader.embed, observer)
            reports.append(
                evaluate_blocks(games, models, learner, builder, extras.worker, progress)
            )
    show(reports, as_json, file, errors=True)


@scoring
@student_option
@click.option("--planner-only", is_flag=True, help="Leave the student out.")
@click.option(
    "--every",
    type=click.IntRange(1),
    default=3,
    show_default=True,
    help="Audit moves at one turn in this many.",
)
def audit(
    file: str, as_json: bool, held_out: bool, student: str | None, planner_only: bool, every: int
) -> None:
    """Whether the student's and the planner's beliefs are right, and drive their moves."""
    from models.evaluation.audit import evaluate_audit

    services, games = Services(), corpus(file, held_out)
    try:
        model = None if planner_only else services.students.model(student)
    except ParleyError as error:
        if student:
            raise
        model = None
        say(f"parley: auditing the planner alone: {error}", err=True)
    show(evaluate_audit(progress(games), services.models, model, every), as_json, file)


@evaluate.command()
@json_option
@click.option(
    "--seeds",
    type=click.IntRange(1),
    default=2,
    show_default=True,
    help="Draws per scenario, seat and bot.",
)
@click.option("--first-seed", type=int, default=1000, show_default=True)
@click.option("--scenario", "names", multiple=True, help="All the bundled ones by default.")
@click.option(
    "--meetings",
    type=click.IntRange(1),
    default=1,
    help="Also score this meeting with the same bot, such as the 10th.",
)
def play(as_json: bool, seeds: int, first_seed: int, names: tuple[str, ...], meetings: int) -> None:
    """A tournament: the advice, its variants and the bots meet the same bots on the same draws."""
    from engine import scenario
    from models.evaluation import play as tournament

    for name in names:
        scenario.check_playable(scenario.load(name), name)
    models = Services().models
    bots = tournament.bots(models)
    games = tournament.pairings(
        bots, names or scenario.BUNDLED, range(first_seed, first_seed + seeds)
    )
    contenders = tournament.variants(models, meetings) | {
        f"{name} bot": bot for name, bot in bots.items()
    }
    results = tournament.tournament(contenders, bots, progress(games, "Playing"))
    show([tournament.standings("Against the practice bots", results)], as_json, "the tournament")


@evaluate.command()
@json_option
@click.option("--messages", type=click.IntRange(1), default=60, show_default=True)
@backend_options
def voice(as_json: bool, messages: int, **options: Any) -> None:
    """How often a language model's wording passes the read-back."""
    from models.evaluation.voice import evaluate_voice

    models = loaded(options, quiet=True).models
    if not models.phraser:
        raise InputError("name a language model with --backend")
    show([evaluate_voice(progress(range(messages)), models)], as_json, "the bots")


def corpus(file: str, only_held_out: bool = False) -> list["Negotiation"]:
    from models.selfplay import selfplay
    from models.splits import held_out
    from profiles.formats.corpus import read_corpus

    games = selfplay(1000, seed=1) if file == SELF_PLAY else read_corpus(file)
    return [game for game in games if held_out(game) or not only_held_out]


def show(reports: list["Report"], as_json: bool, source: str, *, errors: bool = False) -> None:
    from tui.cli.tables import print_reports

    print_reports(reports, as_json, source, errors=errors)
