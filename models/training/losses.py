"""One pass over a batch of lessons: what the network reads and believes, and the loss."""

from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import dropout

from engine.beliefs.priorities import favouring, order_scores, orderings
from engine.state import Move, State, advance, stated_move
from engine.view import terms_of
from models.text import chooser, evidence
from models.text.candidates import Candidate, Scene
from models.text.decide import decide
from models.text.message import STAND_INS, Message, Parser
from models.training.lessons import Lesson
from models.training.network import Network
from models.training.synthetic.grammar import RULES

# The chance that a real deal differs from what its messages said, or was never said.
DEAL_NOISE = 0.02
DEAL_UNSAID = 0.2


@dataclass
class Step:
    state: State
    move: Move
    message: Message | None = None
    states: Tensor | None = None
    candidates: list[Candidate] = field(default_factory=list)
    logits: Tensor | None = None


def play(
    network: Network, parser: Parser, lessons: list[Lesson], rng: Random | None
) -> list[list[Step]]:
    """Read each lesson turn by turn, as the product does. With `rng`, stand-in names vary."""
    messages = [
        parser.parse(
            lesson.game.issues, turn.text, rng.sample(RULES["goods"], 8) if rng else STAND_INS
        )
        for lesson in lessons
        for turn in lesson.game.turns
        if turn.text
    ]
    encoded = iter(zip(messages, network.encode(messages), strict=True))
    frozen = {name: weight.detach().numpy() for name, weight in network.weights.items()}
    played: list[list[Step]] = []
    rows, tokens, offset = [], [], 0
    for lesson in lessons:
        terms, state = terms_of(lesson.game), State()
        played.append([])
        for index, turn in enumerate(lesson.game.turns):
            step = Step(state, lesson.moves[index] if lesson.moves else stated_move(turn))
            if turn.text:
                step.message, step.states = next(encoded)
                scene = Scene(terms, state, turn.by, step.message)
                step.candidates = chooser.all_candidates(scene)
                own = chooser.as_rows(step.candidates, network.feature_id)
                if not lesson.moves and not turn.stated:
                    logits = chooser.scores(frozen, step.states.detach().numpy(), own)
                    step.move = decide(scene, chooser.answers(step.candidates, logits))
                own[:, :2] += offset
                offset += len(step.states)
                rows.append(own)
                tokens.append(step.states)
            played[-1].append(step)
            state = advance(terms.rules, state, step.move)
    states = dropout(torch.cat(tokens), 0.1, network.training)
    scores = chooser.scores(network.weights, states, torch.from_numpy(np.concatenate(rows)))
    read = (step for steps in played for step in steps if step.message)
    for step, scored in zip(read, scores.split([len(own) for own in rows]), strict=True):
        step.logits = scored
    return played


def _chances(step: Step, wanted: list[tuple[object, frozenset[object]]]) -> Tensor:
    """For each (question, right answers), the log chance of a right answer."""
    asked = np.array([[c.question == question for c in step.candidates] for question, _ in wanted])
    good = asked & np.array([[c.answer in right for c in step.candidates] for _, right in wanted])
    assert step.logits is not None
    masks = torch.from_numpy(np.where([good, asked], 0, -1e4).astype(np.float32))
    sums = (step.logits + masks).logsumexp(-1)
    return sums[0] - sums[1]


def reading_loss(lesson: Lesson, steps: list[Step]) -> Tensor:
    loss = torch.zeros(())
    for step, labels in zip(steps, lesson.labels, strict=True):
        offered = {(c.question, c.answer) for c in step.candidates}
        usable = {
            q: label for q, label in labels.items() if any((q, a) in offered for a in label[0])
        }
        if usable:
            chances = _chances(step, [(q, right) for q, (right, _) in usable.items()])
            loss = loss - chances @ torch.tensor([weight for _, weight in usable.values()])
    read = [step for step in steps if step.message]
    if lesson.deal and read:
        # Each term of the deal is the last value that any message gave it.
        wanted = [
            (index, frozenset([answer]))
            for index, issue in enumerate(lesson.game.issues)
            for answer in (lesson.deal.get(issue.name), None)
        ]
        matches = torch.full((len(lesson.game.issues),), DEAL_UNSAID)
        for step in read:
            says, silent = _chances(step, [*wanted]).exp().view(-1, 2).unbind(1)
            matches = says + silent * matches
        loss = loss - (matches + DEAL_NOISE).log().sum()
    return loss


def rank_scores(network: Network, lesson: Lesson, steps: list[Step]) -> Tensor:
    """Evidence after each turn: (turn, seat, issue, rank)."""
    terms, weights = terms_of(lesson.game), network.weights
    issues = len(terms.issues)
    silence = torch.zeros(issues + 1, weights["anchor"].shape[0])
    pooled = torch.stack(
        [
            torch.cat(
                [torch.from_numpy(evidence.mention_weights(s.message)) @ s.states, s.states[:1]]
            )
            if s.message and s.states is not None
            else silence
            for s in steps
        ]
    )
    pooled = dropout(pooled, 0.2, network.training)
    moves = torch.from_numpy(
        np.stack([evidence.move_features(terms, s.state, s.move, s.message) for s in steps])
    )
    answers = torch.tensor([False, *(a.move.by != b.move.by for a, b in pairwise(steps))])
    asked = pooled[:, :-1].roll(1, 0) * answers[:, None, None]
    said, heard = (
        evidence.turn_inputs(weights, role, pooled[:, :-1], pooled[:, -1:], asked, moves)
        for role in ("said", "heard")
    )
    spoke = torch.tensor([[step.move.by == seat for seat in (0, 1)] for step in steps])
    memory, memories = torch.zeros(2, issues, evidence.MEMORY), []
    for inputs in torch.where(spoke[..., None, None], said[:, None], heard[:, None]).unbind():
        memory = evidence.remember(torch, weights, memory, inputs)
        memories.append(memory)
    return torch.stack(memories) @ weights["ranks"] @ torch.from_numpy(evidence.rank_basis(issues))


def belief_loss(lesson: Lesson, ranks: Tensor) -> Tensor:
    if lesson.taught is not None:
        taught = order_scores(torch.from_numpy(lesson.taught)).softmax(-1)
        return -torch.sum(taught * order_scores(ranks).log_softmax(-1)) / 2
    issues = ranks.shape[-1]
    loss = torch.zeros(())
    for seat, order in lesson.orders.items():
        scores = ranks[:, seat]
        # Given the corpus's pairing of priorities outright, the network has no cause to learn it.
        if shared := lesson.game.rules.shared_top:
            scores = scores + torch.from_numpy(
                favouring(issues, [lesson.orders[1 - seat][0]], shared)
            )
        truth = orderings(issues).tolist().index(list(order))
        loss = loss - order_scores(scores).log_softmax(-1)[:, truth].sum() / 2
    return loss


def batch_loss(
    network: Network, parser: Parser, lessons: list[Lesson], rng: Random
) -> tuple[Tensor, Tensor]:
    """The reading and belief losses, per turn."""
    reading, belief = torch.zeros(()), torch.zeros(())
    for lesson, steps in zip(lessons, play(network, parser, lessons, rng), strict=True):
        reading = reading + reading_loss(lesson, steps)
        if lesson.orders:
            belief = belief + lesson.belief_weight * belief_loss(
                lesson, rank_scores(network, lesson, steps)
            )
    turns = sum(len(lesson.game.turns) for lesson in lessons)
    return reading / turns, belief / turns
