"""A practice opponent: the same seed and the same talk give the same reply."""

from dataclasses import dataclass
from random import Random

from engine.bots.strategy import choose
from engine.bots.styles import STYLES
from engine.bots.voice import Voice
from engine.game import Turn
from engine.ports import Reader
from engine.state import Move, State, turns_left
from engine.view import View


@dataclass(frozen=True)
class Bot:
    view: View
    style: str
    seed: int
    reader: Reader

    def reply(self, state: State, heard: str | None) -> Turn:
        view = self.view
        move = choose(view, STYLES[self.style], state, Random(f"{self.seed}:{state.turns}"))
        if not view.terms.rules.messages:
            return Turn(by=view.seat, act=move.act, offer=move.offer)
        topic, named = self.reader.topic(view.terms, heard) if heard else ("greeting", ())
        unanswered = state.awaits(view.other)
        if unanswered and (turns_left(view.terms.rules, state) or 99) > 3:
            move = Move(view.seat)  # Talk alone wins no concession.
        voice = Voice(view, self.style, state, self.seed)
        closing = move.act in ("accept", "quit")
        # "Would you take 500?" is answered by the move itself.
        offered = state.last is not None and state.last.act == "offer"
        skip = closing or (state.turns > 1 and not heard) or (offered and topic == "other question")
        answer = "" if skip else voice.answer(topic, named)
        words = answer if answer and not move.act else f"{answer} {voice.state(move)}"
        text = " ".join(words.split())
        return Turn(by=view.seat, text=text, act=move.act, offer=move.offer, talk=not move.act)
