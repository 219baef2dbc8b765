"""Puts a bot's decided move into words, and answers what was asked."""

import tomllib
from functools import cache
from importlib.resources import files

from engine.ports import Topic
from engine.state import Move, State, turns_left
from engine.value import Valuer
from engine.view import View
from engine.wording import spoken


@cache
def _lines() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(files(__package__).joinpath("lines.toml").read_text("utf-8"))


class Voice:
    def __init__(self, view: View, style: str, state: State, seed: int) -> None:
        self._view, self._state, self._seed = view, state, seed
        self._lines = _lines()["plain"] | _lines().get(style, {})
        importance = Valuer(view.terms, view.seat, view.mine).importance()
        names = view.terms.names
        self._order = sorted(names, key=lambda n: -importance[names.index(n)] if importance else 0)

    def state(self, move: Move) -> str:
        if not move.offer:
            return self._say(move.act or "waiting")
        own = self._state.trails[move.by]
        left = turns_left(self._view.terms.rules, self._state)
        kind = "open" if not own.count else "hold" if move.offer == own.last else "counter"
        if own.count and left is not None and left <= 3:
            kind = "last"
        line = self._say(kind, offer=spoken(self._view.terms, move.offer, move.by))
        return f"{line} {self._reason(self._order[0])}".strip() if own.count == 1 else line

    def answer(self, topic: Topic, named: tuple[int, ...]) -> str:
        issue = self._view.terms.names[named[0]] if named else None
        if topic == "why":
            return self._reason(issue or self._order[0]) or self._say("why")
        if topic != "priorities":
            return "" if topic == "none" else self._say(topic.split()[0])
        if len(self._order) == 1:
            return self._say("single", issue=self._order[0])
        if issue is None or len(named) > 1:
            return f"{self._say('top')} {self._reason(self._order[0])} {self._say('least')}"
        if issue == self._order[0]:
            return f"{self._say('top')} {self._reason(issue)}"
        return self._say("middling", issue=issue)

    def _reason(self, name: str) -> str:
        pref = self._view.mine.prefs.get(name)
        return pref.reason or "" if pref and name == self._order[0] else ""

    def _say(self, kind: str, **slots: str) -> str:
        lines = self._lines[kind]
        # Stepping through the lines keeps a bot from saying one twice running.
        line = lines[(self._state.turns // 2 + self._seed) % len(lines)]
        return line.format(top=self._order[0], least=self._order[-1], **slots)
