"""A recurrent network that follows one issue at a time through a talk.

It sees words and moves together, so an offer that is both said and made counts once.
The arithmetic serves numpy at run time and torch in training (`xp`).
"""

from functools import cache
from typing import Any

import numpy as np

from engine.game import Value
from engine.ports import Floats
from engine.state import Move, State
from engine.view import Terms
from models.text.chooser import Weights
from models.text.message import Message

MOVE_FEATURES = 20
MEMORY = 64


def mention_weights(message: Message) -> Floats:
    """Per issue, the averaging weights of the tokens that name it or one of its options."""
    weights = np.zeros((len(message.named), len(message.ids)), np.float32)
    for index, places in enumerate(message.named):
        weights[index, places] = 1
    for at, index, _ in message.options:
        weights[index, at] = 1
    weights /= weights.sum(1, keepdims=True).clip(min=1)
    return weights


def move_features(terms: Terms, state: State, move: Move, message: Message | None) -> Floats:
    """Per issue, what the move means for the side that makes it."""
    table = state.table | (move.offer or {}) if move.act else {}
    own, other = state.trails[move.by].last, state.trails[1 - move.by].last
    places = {
        name: _place(terms, state, move.by, index, table[name])
        for index, name in enumerate(terms.names)
        if name in table
    }
    mean = sum(places.values()) / max(len(places), 1)
    named = mention_weights(message).sum(1).round() if message else np.zeros(len(terms.names))
    acts = [float(move.act == act) for act in ("offer", "accept", "reject")]
    rows = []
    for index, issue in enumerate(terms.issues):
        name = issue.name
        place = places.get(name)
        lead = 0.0 if place is None else 2 * (place - mean)
        gaps = [
            2 * (place - _place(terms, state, move.by, index, last[name]))
            if place is not None and name in last
            else 0.0
            for last in (own, other)
        ]
        rows.append(
            [
                *acts,
                *(act * lead for act in acts),
                0.0 if place is None else 2 * place - 1,
                *gaps,
                *(name in table and last.get(name) == table[name] for last in (own, other)),
                name in (move.offer or {}),
                message is None and move.act is not None,
                move.confidence * (move.act is not None),
                acts[0] * (state.trails[move.by].count == 0) * lead,
                named[index],
                named[index] / max(named.sum(), 1),
                issue.kind == "number",
                issue.kind == "choice",
                1.0,
            ]
        )
    return np.array(rows, np.float32)


def _place(terms: Terms, state: State, seat: int, index: int, value: Value) -> float:
    place = terms.place(seat, index, value)
    if place is not None:
        return min(max(place, 0.0), 1.0)
    # Without bounds, the two opening offers mark the ends.
    mine, theirs = (state.trails[s].first.get(terms.names[index]) for s in (seat, 1 - seat))
    if mine == theirs or theirs is None:
        return 0.7
    if isinstance(value, str) or mine is None:
        return 0.2 if value == theirs else 0.8
    fraction = (value - float(theirs)) / (float(mine) - float(theirs))
    return 0.2 + 0.6 * min(max(fraction, 0.0), 1.0)


def turn_inputs(
    weights: Weights, role: str, mentions: Any, whole: Any, asked: Any, moves: Any
) -> Any:
    """Gate inputs per issue. `role` is "said" if the subject spoke, else "heard".

    `asked` holds the other side's mentions in the turn before, to which a bare yes attaches.
    """
    bare = (mentions == 0).all(-1).all(-1)[..., None, None]
    replies = (asked != 0).any(-1)[..., None] & bare
    mixed = (
        mentions @ weights[f"{role}.mention"]
        + whole @ weights[f"{role}.whole"]
        + asked @ weights[f"{role}.asked"]
        + replies * (whole @ weights[f"{role}.reply"])
        + moves @ weights[f"{role}.move"]
    ).clip(min=0)
    others = (mixed.sum(-2)[..., None, :] - mixed) / max(mixed.shape[-2] - 1, 1)
    return mixed @ weights["gate.own"] + others @ weights["gate.others"] + weights["gate.bias"]


def remember(xp: Any, weights: Weights, memory: Any, inputs: Any) -> Any:
    """One gated step. The memory is bounded, so a long talk cannot breed false certainty."""
    gates = inputs + memory @ weights["gate.memory"]
    update = 0.5 + 0.5 * xp.tanh(gates[..., :MEMORY] / 2)
    return memory + update * (xp.tanh(gates[..., MEMORY:]) - memory)


@cache
def rank_basis(issues: int) -> Floats:
    """Three shapes over ranks (a slope, first, last) that fit any number of issues."""
    basis = np.zeros((3, issues), np.float32)
    basis[0] = np.linspace(1, -1, issues)
    basis[1, 0] = basis[2, -1] = 0.5
    return basis
