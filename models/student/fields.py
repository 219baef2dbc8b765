"""The student's tagged fields. Training writes them and play fills them in, from these pieces.

belief: B's need for food:7 for water:2 for firewood:6
values: food5 water3 firewood4         given: what a unit is worth to A
table: food1 water2 firewood0          given: what B's offer leaves A
intent: submit
offer: food2 water3 firewood1          what A keeps
message: ...
"""

import numpy as np

from engine.errors import InputError
from engine.game import Act, Offer
from engine.ports import Floats
from engine.state import State
from engine.view import Terms, View
from engine.wording import share_of
from models.language.interface import as_data
from models.language.transcript import SPEAKERS
from models.text.evidence import rank_basis

BASE = "HuggingFaceTB/SmolLM2-135M-Instruct"
INTENTS: dict[str, Act | None] = {
    " submit": "offer",
    " accept": "accept",
    " reject": "reject",
    " walk": "quit",
    " talk": None,
}
LEVELS = range(1, 10)
# Levels per unit of log-likelihood.
SCALE = 1.8
INTENT, OFFER, MESSAGE = "\nintent:", "\noffer:", "\nmessage:"


def check_fits(terms: Terms) -> None:
    if not 2 <= len(terms.issues) <= 5 or any(issue.total not in LEVELS for issue in terms.issues):
        raise InputError(
            "the student plays only games like campsite: 2 to 5 piles of up to 9 units"
        )


def belief_tag(seat: int) -> str:
    """In plain words, which the model can already read."""
    return f"belief: {SPEAKERS[1 - seat]}'s need"


def belief_slots(terms: Terms) -> list[str]:
    return [f" for{slot}:" for slot in slots(terms)]


def stated(terms: Terms, levels: list[int]) -> str:
    return "".join(f"{slot}{n}" for slot, n in zip(belief_slots(terms), levels, strict=True))


def slots(terms: Terms) -> list[str]:
    return [f" {as_data(name.lower(), 30)}" for name in terms.names]


def filled(terms: Terms, digits: list[int]) -> str:
    return "".join(f"{slot}{digit}" for slot, digit in zip(slots(terms), digits, strict=True))


def given(view: View, state: State) -> str:
    """What the student is told once it has stated its belief."""
    worths = np.array([view.mine.prefs[name].per_unit or 0 for name in view.terms.names])
    values = filled(view.terms, (5 * worths / (worths.max() or 1)).round().astype(int).tolist())
    theirs = state.awaits(view.seat) and len(state.table) == len(worths)
    table = filled(view.terms, kept(view, state.table)) if theirs else " none"
    return f"\nvalues:{values}\ntable:{table}"


def kept(view: View, offer: Offer) -> list[int]:
    return [round(share_of(issue, offer[issue.name], view.seat)) for issue in view.terms.issues]


def heights_of(log_ranks: Floats) -> Floats:
    """A belief on the scale of the levels, before rounding."""
    slopes = (log_ranks[:, 0] - log_ranks[:, -1]) / 2
    return np.asarray((5 + SCALE * (slopes - slopes.mean())).clip(LEVELS[0], LEVELS[-1]))


def log_ranks_of(levels: list[int]) -> Floats:
    return np.outer((np.array(levels) - 5) / SCALE, rank_basis(len(levels))[0])


def certain_of(order: tuple[int, ...]) -> list[int]:
    return [round(level) for level in np.linspace(9, 1, len(order))[np.argsort(order)]]
