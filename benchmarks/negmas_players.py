"""NegMAS negotiators as players of Parley's games. NegMAS is AGPL: only benchmarks import it."""

import random

import negmas_genius_agents as genius
import numpy as np
from negmas import SAOMechanism, SAOState, make_issue, sao
from negmas.gb.common import ResponseType
from negmas.preferences import LinearAdditiveUtilityFunction
from negmas.preferences.value_fun import TableFun

from engine.game import Turn
from engine.menu import choices
from engine.state import State, turns_left
from engine.value import Valuer

AGENTS = {
    "Boulware": sao.BoulwareTBNegotiator,
    "Linear": sao.LinearTBNegotiator,
    "Conceder": sao.ConcederTBNegotiator,
    "TitForTat": sao.NaiveTitForTatNegotiator,
    "MiCRO": sao.MiCRONegotiator,
    # Winners of the Automated Negotiating Agents Competition, 2010 to 2016.
    "AgentK": genius.AgentK,
    "HardHeaded": genius.HardHeaded,
    "CUHKAgent": genius.CUHKAgent,
    "TheFawkes": genius.TheFawkes,
    "Atlas3": genius.Atlas3,
    "Caduceus": genius.Caduceus,
}
# They list and sort every outcome, so each issue is cut to a few figures where there are several.
OUTCOMES = 1500


class NegmasPlayer:
    def __init__(self, kind, view, seed):
        self._view, self._valuer = view, Valuer(view.terms, view.seat, view.mine)
        random.seed(seed)
        np.random.seed(seed % 2**32)
        count = len(view.terms.issues)
        most = max(round(OUTCOMES ** (1 / count)), 5)
        self._values = [
            _spread(choices(view, State(), self._valuer, i), most) for i in range(count)
        ]
        parts = [[self._valuer.part(i, v) for v in values] for i, values in enumerate(self._values)]
        self._parts, self._best = parts, sum(map(max, parts))
        issues = [make_issue(len(values), f"i{n}") for n, values in enumerate(self._values)]
        tables = [TableFun({n: part / self._best for n, part in enumerate(own)}) for own in parts]
        reserved = view.mine.walk_away / self._best
        utility = LinearAdditiveUtilityFunction(
            tables, [1.0] * count, issues=issues, reserved_value=reserved
        )
        # Its last step is its last offer that can still be answered.
        self._steps = max((view.terms.rules.max_turns - view.seat) // 2, 1)
        self._agent = kind()
        SAOMechanism(issues=issues, n_steps=self._steps).add(self._agent, ufun=utility)
        self._agent._on_negotiation_start(SAOState(running=True, started=True, n_negotiators=2))

    def reply(self, turns, state):
        view, seat = self._view, self._view.seat
        step = min(state.turns // 2, self._steps - 1)
        offered = self._outcome(state.table) if state.table_by == view.other else None
        now = SAOState(
            running=True, started=True, step=step, relative_time=(step + 1) / self._steps,
            current_offer=offered, current_proposer="other", n_negotiators=2,
        )  # fmt: skip
        answer = self._agent.respond(now, "other") if offered else None
        # Like every other player, it never goes below its walk-away.
        if answer == ResponseType.ACCEPT_OFFER and self._valuer.acceptable(
            state.table, state.offers
        ):
            return Turn(by=seat, act="accept")
        if answer == ResponseType.END_NEGOTIATION or turns_left(view.terms.rules, state) == 1:
            return Turn(by=seat, act="quit")
        outcome = self._agent.propose(now)
        outcome = getattr(outcome, "outcome", outcome)
        offer = outcome and {
            n: v[i] for n, v, i in zip(view.terms.names, self._values, outcome, strict=True)
        }
        if not offer or not self._valuer.acceptable(offer):
            offer = state.trails[seat].last
        return Turn(by=seat, act="offer" if offer else "quit", offer=offer or None)

    def _outcome(self, offer):
        """The outcome on its grid that is worth the same to it, and among those the most alike."""
        parts = [self._valuer.part(i, offer[name]) for i, name in enumerate(self._view.terms.names)]
        gaps = np.stack(np.meshgrid(*self._parts, indexing="ij"), -1) - parts
        cost = 20 * np.abs(gaps.sum(-1)) + np.abs(gaps).sum(-1)
        return tuple(map(int, np.unravel_index(cost.argmin(), cost.shape)))


def _spread(values, most):
    if len(values) <= most:
        return values
    return [values[round(at)] for at in np.linspace(0, len(values) - 1, most)]


def entrants():
    return {
        name: lambda view, seed, _, kind=kind: NegmasPlayer(kind, view, seed)
        for name, kind in AGENTS.items()
    }
