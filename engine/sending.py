"""Sending a turn: what to ask the user first, and what follows."""

import re

from engine import practice
from engine.game import Turn
from engine.session import Preview, Session
from engine.value import Valuer
from engine.wording import reading, summary

# Said alone, these cannot be misread.
PLAIN_YES = re.compile(
    r"(ok(ay)?[, ]+)?((i )?accept|deal|agreed|it'?s a deal)[.! ]*", re.IGNORECASE
)


def question(session: Session, preview: Preview) -> str | None:
    """What the user must confirm before this turn is sent, if anything."""
    view, move, table = session.view, preview.move, preview.state.table
    if session.info.kind == "practice":
        practice.binding(view.terms, session.state, preview.turn, move)
    mine = move.by == view.seat
    terms = summary(view.terms, table, view.seat)
    valuer = Valuer(view.terms, view.seat, view.mine)
    if mine and move.act in ("offer", "accept") and valuer.too_low(table):
        verb = "Accept" if move.act == "accept" else "Offer"
        return f"That is worse than your limit or walk-away ({terms}). {verb} it anyway?"
    # In a real talk a close read from text stays provisional, so only a game needs to ask.
    if move.stated or session.info.kind != "practice":
        return None
    if move.act == "accept" and not PLAIN_YES.fullmatch(preview.turn.text or ""):
        return f"Accept their offer ({terms}) and close the deal?"
    if move.act == "quit":
        return "Walk away with no deal?"
    if move.unsure and move.act == "offer":
        return f"Did you mean this? {reading(view.terms, move, view.seat)}"
    return None


def send(session: Session, preview: Preview) -> None:
    turn = preview.turn
    if session.info.kind == "practice":
        turn = practice.binding(session.view.terms, session.state, turn, preview.move)
    session.add(turn)
    practice.let_bot_move(session)


def correct(session: Session, index: int, turn: Turn) -> None:
    if session.info.kind == "practice":
        state = session.positions[index].state
        turn = practice.binding(session.view.terms, state, turn, session.advisor.read(state, turn))
    session.correct(index, turn)
    practice.let_bot_move(session)
