"""A practice opponent: the same seed and the same talk give the same reply."""

from collections.abc import Sequence
from random import Random

from engine.advisor import Advisor
from engine.bots.follower import Follower
from engine.bots.strategy import choose
from engine.bots.styles import Opponent, Style
from engine.bots.voice import Voice
from engine.game import Stance, Turn
from engine.history import Profile
from engine.ports import Models
from engine.state import Move, State, stated_move, turns_left
from engine.view import View

EXPERT_STANCES: dict[str, Stance] = {
    "easy": "cooperative",
    "normal": "balanced",
    "hard": "competitive",
}


class Bot:
    def __init__(
        self,
        view: View,
        opponent: Opponent,
        models: Models,
        profile: Profile | None = None,
        tactics: Style | None = None,
    ) -> None:
        """`profile` is the other side's, for the expert. `tactics` replace the style's own."""
        self._view, self._opponent, self._reader = view, opponent, models.reader
        self._tactics = tactics or opponent.tactics
        self._expert = None
        if opponent.true_style == "expert":
            planning = view.with_mine(stance=EXPERT_STANCES[opponent.level])
            self._expert = Follower(Advisor(planning, models, profile))

    def reply(self, turns: Sequence[Turn], state: State) -> Turn:
        view, question = self._view, None
        if self._expert:
            planned = self._expert.reply(turns, state)
            move, question = stated_move(planned), planned.text if planned.talk else None
        else:
            rng = Random(f"{self._opponent.seed}:{state.turns}")
            move = choose(view, self._tactics, state, rng)
        if not view.terms.rules.messages:
            return Turn(by=view.seat, act=move.act, offer=move.offer)
        if state.awaits(view.other) and (turns_left(view.terms.rules, state) or 99) > 3:
            move = Move(view.seat)  # Talk alone wins no concession.
        heard = turns[-1].words if turns else None
        topic, named = self._reader.topic(view.terms, heard) if heard else ("none", ())
        voice = Voice(view, self._opponent, state, turns)
        text = voice.message(move, topic if turns else "greeting", named, question)
        return Turn(by=view.seat, text=text, act=move.act, offer=move.offer, talk=not move.act)
