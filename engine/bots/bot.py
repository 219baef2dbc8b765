"""A practice opponent: the same seed and the same talk give the same reply."""

from collections.abc import Sequence
from random import Random

from engine.advisor import Advisor
from engine.bots.follower import Follower
from engine.bots.strategy import choose
from engine.bots.styles import STUDENT, Opponent
from engine.bots.voice import Voice
from engine.game import Stance, Turn
from engine.history import Profile
from engine.phrasing import faithful
from engine.ports import Models, Player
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
    ) -> None:
        """`profile` is the other side's, for the expert."""
        self._view, self._opponent, self._models = view, opponent, models
        self._planner: Player | None = None
        if opponent.style == STUDENT and models.student:
            self._planner = models.student(view, opponent.model)
        if opponent.true_style == "expert":
            planning = view.with_mine(stance=EXPERT_STANCES[opponent.level])
            self._planner = Follower(Advisor(planning, models, profile))

    def reply(self, turns: Sequence[Turn], state: State) -> Turn:
        view, planned = self._view, None
        if self._planner:
            planned = self._planner.reply(turns, state)
            move = stated_move(planned)
        else:
            rng = Random(f"{self._opponent.seed}:{state.turns}")
            move = choose(view, self._opponent.tactics, state, rng)
        belief = planned.belief if planned else None
        if not view.terms.rules.messages:
            return Turn(by=view.seat, act=move.act, offer=move.offer, belief=belief)
        if state.awaits(view.other) and (turns_left(view.terms.rules, state) or 99) > 3:
            move = Move(view.seat)  # Talk alone wins no concession.
        heard = turns[-1].words if turns else None
        topic, named = self._models.reader.topic(view.terms, heard) if heard else ("none", ())
        voice = Voice(view, self._opponent, state, turns)
        question = planned.text if planned and planned.talk and not belief else None
        text = voice.message(move, topic if turns else "greeting", named, question)
        turn = Turn(
            by=view.seat,
            text=text,
            act=move.act,
            offer=move.offer,
            talk=not move.act,
            belief=belief,
        )
        # The student's own words stand if they state exactly its move, and no question is open.
        own = planned.text or "" if planned and belief and topic == "none" else ""
        return (
            turn.model_copy(update={"text": own})
            if faithful(self._models, view.terms, state, turn, own)
            else turn
        )
