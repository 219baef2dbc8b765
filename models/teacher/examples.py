"""Runs the frozen model over a corpus, once; a rerun picks up where the last one stopped."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import numpy as np

from engine.game import Negotiation
from engine.ports import Floats
from engine.state import stated_move
from engine.view import terms_of
from models.labels import true_order
from models.language.interface import LanguageModel
from models.language.transcript import Lines, extended
from models.teacher.features import issue_features

MOST_TURNS = 20


@dataclass(frozen=True)
class Example:
    game: Negotiation
    # By turn, the features of its speaker's issues, for each turn with words.
    features: dict[int, Floats]


def usable(game: Negotiation) -> bool:
    labelled = all(true_order(game, seat) for seat in (0, 1))
    return (
        labelled
        and 2 <= len(game.issues) <= 5
        and any(turn.words for turn in game.turns[:MOST_TURNS])
    )


def examples(games: Iterable[Negotiation], model: LanguageModel, work: Path) -> list[Example]:
    work.mkdir(parents=True, exist_ok=True)
    found = []
    for game in games:
        key = sha256(f"{model.description}{game.model_dump_json(exclude_defaults=True)}".encode())
        path = work / f"{key.hexdigest()[:24]}.npz"
        if not path.exists():
            np.savez(work / "partial.npz", allow_pickle=False, **_features(game, model))
            (work / "partial.npz").replace(path)
        with np.load(path) as stored:
            found.append(Example(game, {int(turn): rows for turn, rows in stored.items()}))
    return found


def _features(game: Negotiation, model: LanguageModel) -> dict[str, Floats]:
    terms, moments = terms_of(game), {}
    lines: Lines = ()
    for number, turn in enumerate(game.turns[:MOST_TURNS]):
        lines = extended(lines, terms, turn, stated_move(turn))
        if turn.words:
            moments[str(number)] = lines, turn.by
    features = issue_features(model, terms, [*moments.values()]).astype(np.float16)
    return dict(zip(moments, features, strict=True))
