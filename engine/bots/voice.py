"""Puts a bot's decided move into words, and answers what was said."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from engine.bots.styles import Opponent
from engine.game import Turn
from engine.ports import Topic
from engine.state import Move, State, turns_left
from engine.value import Valuer
from engine.view import View
from engine.wording import spoken

# How many turns back a bot remembers its own wordings.
RECALL = 60


@cache
def _lines() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(files(__package__).joinpath("lines.toml").read_text("utf-8"))


class Voice:
    def __init__(self, view: View, opponent: Opponent, state: State, turns: Sequence[Turn]) -> None:
        self._view, self._opponent, self._state = view, opponent, state
        self._said = " ".join(t.text or "" for t in turns[-RECALL:] if t.by == view.seat)
        self._valuer = Valuer(view.terms, view.seat, view.mine)
        names = view.terms.names
        importance = dict(zip(names, self._valuer.importance() or [0] * len(names), strict=True))
        self._order = sorted(names, key=lambda name: -importance[name])
        if opponent.true_style == "bluffer":
            # It talks up what it would gladly give, to sell it dearly later.
            self._order.reverse()

    def message(
        self, move: Move, topic: Topic, named: tuple[int, ...], question: str | None = None
    ) -> str:
        if move.act in ("accept", "reject", "quit"):
            return self._say(move.act)
        last, issue = self._state.last, self._view.terms.names[named[0]] if named else None
        offered = last is not None and last.act == "offer"
        # "Would you take 500?" is answered by the move itself.
        if topic == "none" or (offered and topic == "other question"):
            opening = self._reaction() if offered else self._remark(issue)
        else:
            opening = self._answer(topic, issue if len(named) == 1 else None)
        closing = self._offer(move, opening) if move.offer else question or self._say("waiting")
        return " ".join(f"{opening} {closing}".split())

    def _offer(self, move: Move, opening: str) -> str:
        own, left = self._state.trails[move.by], turns_left(self._view.terms.rules, self._state)
        kind = "open" if not own.count else "hold" if move.offer == own.last else "counter"
        if own.count and left is not None and left <= 3:
            kind = "last"
        line = self._say(kind, offer=spoken(self._view.terms, move.offer or {}, move.by))
        reason = self._reason(self._order[0])
        return f"{line} {reason}" if own.count and reason not in self._said + opening else line

    def _reaction(self) -> str:
        theirs, gain = self._state.trails[self._view.other].recent, self._valuer.gain
        mine = self._state.trails[self._view.seat].last
        if len(theirs[-1]) < len(self._view.terms.issues):
            return self._say("partial")
        if len(theirs) > 1 and len(theirs[-2]) == len(theirs[-1]):
            step = gain(theirs[-1]) - gain(theirs[-2])
            return self._say("conceded" if step > 0 else "retracted" if step < 0 else "repeated")
        # Judged against its own demand, so that the words give nothing away about its limit.
        return self._say("near" if mine and gain(theirs[-1]) > 0.8 * gain(mine) else "far")

    def _remark(self, issue: str | None) -> str:
        if issue and len(self._order) > 1:
            return self._say("clash" if issue == self._order[0] else "noted", issue=issue)
        last = self._state.last
        return self._say("refused" if last and last.act == "reject" else "unmoved")

    def _answer(self, topic: Topic, issue: str | None) -> str:
        top = self._order[0]
        if topic == "why":
            return self._reason(issue or top) or self._say("why")
        if topic != "priorities":
            return self._say(topic.split()[0])
        if len(self._order) == 1:
            return self._say("single", issue=top)
        if issue in (None, top):
            least = self._say("least") if issue is None else ""
            return f"{self._say('top')} {self._reason(top)} {least}"
        return self._say("middling", issue=issue or top)

    def _reason(self, name: str) -> str:
        pref = self._view.mine.prefs.get(name)
        return pref.reason or "" if pref and name == self._order[0] else ""

    def _say(self, kind: str, **slots: str) -> str:
        """The line used least so far, the style's own before the plain ones."""
        styles = (self._opponent.true_style, "plain")
        own, plain = (_lines().get(name, {}).get(kind, []) for name in styles)
        start = self._opponent.seed % max(len(own), 1)
        line = min(
            own[start:] + own[:start] + plain,
            key=lambda line: self._said.count(max(re.split(r"{\w+}", line), key=len)),
        )
        return line.format(top=self._order[0], least=self._order[-1], **slots)
