"""Turns a suggested move into a message. Nothing here is told a limit or a target."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from engine.game import Turn
from engine.state import State
from engine.view import Terms
from engine.wording import spoken

Tone = Literal["warm", "neutral", "firm"]
Size = Literal["chat", "e-mail"]


@cache
def wordings() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("drafts.toml").read_text("utf-8"))


def draft(terms: Terms, state: State, move: Turn, tone: Tone, size: Size, to: str | None) -> Turn:
    """`move` in other words. Its own words are kept only if it is a question."""
    lines, own = wordings()[tone], state.trails[move.by]
    kind: str = move.act or "ask"
    if move.act == "offer":
        kind = "open" if not state.offers else "hold" if move.offer == own.last else "counter"
    offer = move.offer or state.table
    body = lines[kind].format(offer=offer and spoken(terms, offer, move.by), question=move.text)
    if size == "e-mail":
        closing = lines["closing"] if move.act in ("offer", None) else ""
        greeting = lines["greeting"].format(name=f" {to}" if to else "")
        body = "\n\n".join(filter(None, (greeting, body, closing, lines["farewell"])))
    return move.model_copy(update={"text": body})
