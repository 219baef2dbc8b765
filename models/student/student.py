"""The student at play. It picks among the legal fillings of each field, so its output parses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product, takewhile

import numpy as np

from engine.beliefs.priorities import posterior
from engine.game import Act, Offer, Turn
from engine.ports import Floats
from engine.state import State, stated_move, turns_left
from engine.value import Valuer
from engine.view import View
from engine.wording import share_of
from models.language.interface import LanguageModel
from models.language.transcript import Lines, as_prompt, extended
from models.student import fields


@dataclass(frozen=True)
class Student:
    model: LanguageModel
    view: View

    def prompt(self, turns: Sequence[Turn]) -> str:
        terms, start = self.view.terms, Lines()
        lines = reduce(lambda so_far, t: extended(so_far, terms, t, stated_move(t)), turns, start)
        return as_prompt(terms, lines) + fields.belief_tag(self.view.seat)

    def belief(self, prompt: str) -> list[int]:
        """Each level is the mean of the model's distribution over digits, which is best for Brier."""
        levels = []
        for slot in fields.belief_slots(self.view.terms):
            chances = self._chances(prompt, slot, [*map(str, fields.LEVELS)])
            levels.append(round(float(chances @ fields.LEVELS)))
            prompt += f"{slot}{levels[-1]}"
        return levels

    def believing(self, prompt: str, levels: list[int], state: State) -> str:
        return prompt + fields.stated(self.view.terms, levels) + fields.given(self.view, state)

    def intent(self, prompt: str, state: State) -> Act | None:
        view, left = self.view, turns_left(self.view.terms.rules, state)
        answerable = state.awaits(view.seat)
        legal = {
            "offer": left != 1 and bool(self._offers()),
            "accept": answerable and self._valuer.acceptable(state.table, state.offers),
            "reject": answerable,
            "quit": True,
            None: view.terms.rules.messages,
        }
        intents = {word: act for word, act in fields.INTENTS.items() if legal[act]}
        return [*intents.values()][int(self._chances(prompt, fields.INTENT, [*intents]).argmax())]

    def offer(self, prompt: str) -> Offer:
        """Digit by digit, among the offers that are no worse for it than no deal."""
        prompt += f"{fields.INTENT} submit{fields.OFFER}"
        offers = self._offers()
        for index, slot in enumerate(fields.slots(self.view.terms)):
            counts = sorted({kept[index] for kept in offers})
            count = counts[int(self._chances(prompt, slot, [*map(str, counts)]).argmax())]
            offers = {kept: offer for kept, offer in offers.items() if kept[index] == count}
            prompt += f"{slot}{count}"
        return offers.popitem()[1]

    def reply(self, turns: Sequence[Turn], state: State) -> Turn:
        """Its words are unchecked."""
        view, prompt = self.view, self.prompt(turns)
        levels = self.belief(prompt)
        prompt = self.believing(prompt, levels, state)
        act = self.intent(prompt, state)
        offer = self.offer(prompt) if act == "offer" else None
        prompt += fields.INTENT + next(word for word, a in fields.INTENTS.items() if a == act)
        prompt += (
            fields.OFFER + fields.filled(view.terms, fields.kept(view, offer)) if offer else ""
        )
        pieces = self.model.stream(prompt + fields.MESSAGE, 48)
        text = "".join(takewhile(lambda piece: "\n" not in piece, pieces)).strip()
        tops = posterior(fields.log_ranks_of(levels)).top.round(3).tolist()
        belief = dict(zip(view.terms.names, tops, strict=True))
        return Turn(by=view.seat, text=text, act=act, offer=offer, talk=not act, belief=belief)

    @property
    def _valuer(self) -> Valuer:
        return Valuer(self.view.terms, self.view.seat, self.view.mine)

    def _offers(self) -> dict[tuple[int, ...], Offer]:
        issues, valuer = self.view.terms.issues, self._valuer
        offers: dict[tuple[int, ...], Offer] = {
            kept: {
                i.name: share_of(i, n, self.view.seat) for i, n in zip(issues, kept, strict=True)
            }
            for kept in product(*(range(int(issue.total or 0) + 1) for issue in issues))
        }
        return {kept: offer for kept, offer in offers.items() if valuer.acceptable(offer)}

    def _chances(self, prompt: str, cue: str, answers: list[str]) -> Floats:
        scores = self.model.probe(prompt, [cue], answers).scores[0]
        return np.asarray(np.exp(scores - np.logaddexp.reduce(scores)))
