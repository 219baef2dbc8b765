"""Trains the text model: a base, an ensemble of teachers, then one student that ships.

Each teacher leaves out one fold of CaSiNo, so together they also give cross-validated figures.
"""

import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from random import Random
from zlib import crc32

import numpy as np
import torch
from tokenizers import Tokenizer

from engine.beliefs.priorities import favouring, posterior
from engine.ports import Floats
from models.evaluation.priorities import PriorityScores
from models.evaluation.scores import Report
from models.text.message import Parser
from models.training.curriculum import Corpora, generate, priority_lessons, reading_lessons
from models.training.export import export_text
from models.training.fit import believe, fit
from models.training.lessons import Lesson
from models.training.losses import belief_loss
from models.training.network import ENCODER, Network

TEACHERS = 4
GENERATED = 5600


def train_text(corpora: Corpora, work: Path, out: Path) -> Report:
    torch.manual_seed(0)
    parser, network = Parser(Tokenizer.from_pretrained(ENCODER)), Network()
    fit(
        network, parser, reading_lessons(corpora, GENERATED, 1, Random(0)), work / "base.pt", 1.5e-4
    )
    lessons = priority_lessons(corpora)
    # Two teachers on a core each finish sooner than one after the other on both.
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        jobs = [
            pool.submit(_teach, lessons, [*map(_fold, lessons)], n, work) for n in range(TEACHERS)
        ]
        beliefs = [job.result() for job in jobs]
    unseen = [beliefs[_fold(lesson)][index] for index, lesson in enumerate(lessons)]
    temperature = _temperature(lessons, unseen)
    by_id = {
        lesson.game.id or "": r / temperature for lesson, r in zip(lessons, unseen, strict=True)
    }
    np.savez(work / "unseen.npz", allow_pickle=False, **by_id)
    taught = [
        replace(lesson, taught=np.mean(opinions, axis=0) / temperature)
        for lesson, *opinions in zip(lessons, *beliefs, strict=True)
    ]
    _average(network, [work / f"teacher-{fold}.pt" for fold in range(TEACHERS)])
    rng = Random(1)
    mixed = taught + reading_lessons(corpora, GENERATED // 3, 0.3, rng)
    fit(network, parser, rng.sample(mixed, len(mixed)), work / "student.pt", 5e-5)
    # CaSiNo crowds out rarer ways of making an offer, so those get the last word.
    mixed = rng.sample(taught, len(taught) // 2) + reading_lessons(
        corpora, GENERATED * 2 // 3, 0.2, rng
    )
    fit(network, parser, rng.sample(mixed, len(mixed)), work / "polished.pt", 8e-5)
    export_text(network, out)
    return _cross_validated(lessons, [*by_id.values()])


def _fold(lesson: Lesson) -> int:
    return crc32((lesson.game.id or "").encode()) % TEACHERS


def _teach(lessons: list[Lesson], folds: list[int], fold: int, work: Path) -> list[Floats]:
    saved = work / f"teacher-{fold}.npz"
    if not saved.exists():
        torch.set_num_threads(max((os.cpu_count() or 2) // 2, 1))
        torch.manual_seed(fold)
        parser, network, rng = Parser(Tokenizer.from_pretrained(ENCODER)), Network(), Random(fold)
        network.load_state_dict(torch.load(work / "base.pt")["network"])
        seen = [lesson for lesson, own in zip(lessons, folds, strict=True) if own != fold]
        # Without some generated talks alongside, CaSiNo alone unlearns prices and acceptances.
        mixes = [seen + generate(len(seen) // 4, rng) for _ in range(2)]
        epochs = [lesson for mix in mixes for lesson in rng.sample(mix, len(mix))]
        fit(network, parser, epochs, work / f"teacher-{fold}.pt", 8e-5, batch=5)
        np.savez(saved, *believe(network, parser, lessons))
    with np.load(saved) as stored:
        return list(stored.values())


def _average(network: Network, checkpoints: list[Path]) -> None:
    """Teachers grew from one base, so the mean of their weights is a good start."""
    states = [torch.load(path)["network"] for path in checkpoints]
    base = network.features
    weights = {
        name: torch.stack([state[name] for state in states]).mean(0)
        for name, value in states[0].items()
        if isinstance(value, torch.Tensor)
    }
    # Features that teachers met first have other ids in each, so they start afresh.
    for name in ("feature", "kind", "direct"):
        weights[f"heads.{name}"][len(base) + 2 :] = network.heads[name].detach()[len(base) + 2 :]
    network.load_state_dict(weights | {"_extra_state": base})


def _temperature(lessons: list[Lesson], beliefs: list[Floats]) -> float:
    def loss(temperature: float) -> float:
        scaled = (torch.from_numpy(ranks) / temperature for ranks in beliefs)
        return sum(float(belief_loss(*pair)) for pair in zip(lessons, scaled, strict=True))

    return min((step / 20 for step in range(18, 34)), key=loss)


def _cross_validated(lessons: list[Lesson], beliefs: list[Floats]) -> Report:
    systems = {"one teacher": PriorityScores(), "with the pairing prior": PriorityScores()}
    for number, (lesson, ranks) in enumerate(zip(lessons, beliefs, strict=True)):
        for about in (0, 1):
            course = [np.zeros_like(ranks[0, 0]), *ranks[:, about]]
            pairing = favouring(
                3, [lesson.orders[1 - about][0]], lesson.game.rules.shared_top or 0.5
            )
            for system, prior in zip(systems.values(), (0, pairing), strict=True):
                system.add(number, lesson.game, about, [posterior(r + prior) for r in course])
    return Report("Cross-validated on casino-train", {n: s.scores() for n, s in systems.items()})
