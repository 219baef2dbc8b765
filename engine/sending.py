"""Sending a turn: what to ask the user first, and what follows."""

import re

from engine import practice
from engine.game import Turn
from engine.leaks import given_away
from engine.session import Preview, Session
from engine.value import Valuer
from engine.wording import reading, summary

# Said alone, these cannot be misread.
PLAIN_YES = re.compile(
    r"(ok(ay)?[, ]+)?((i )?accept|deal|agreed|it'?s a deal)[.! ]*", re.IGNORECASE
)


def warning(session: Session, preview: Preview) -> str | None:
    """Why a turn of mine should not leave as it is, if there is a reason."""
    view, move, state = session.view, preview.move, preview.state
    if move.by != view.seat:
        return None
    valuer, found = Valuer(view.terms, view.seat, view.mine), []
    whole = len(state.table) == len(view.terms.issues)
    poor = valuer.too_low(state.table) or (
        whole and not valuer.acceptable(state.table, state.offers)
    )
    if move.act in ("offer", "accept") and poor:
        terms = summary(view.terms, state.table, view.seat)
        found.append(f"That is worse than your limit or walk-away ({terms}).")
    if secret := given_away(view, preview.turn.words or "", state.table if move.act else {}):
        found.append(f"That gives away your {secret}.")
    return " ".join(found) or None


def question(session: Session, preview: Preview) -> str | None:
    """What the user must confirm before this turn is sent, if anything."""
    view, move = session.view, preview.move
    if session.info.bot:
        practice.binding(view.terms, session.state, preview.turn, move)
    if warned := warning(session, preview):
        return f"{warned} {'Accept' if move.act == 'accept' else 'Send'} it anyway?"
    # In a real talk a close read from text stays provisional, so only a game needs to ask.
    if move.stated or not session.info.bot:
        return None
    if move.act == "accept" and not PLAIN_YES.fullmatch(preview.turn.text or ""):
        terms = summary(view.terms, preview.state.table, view.seat)
        return f"Accept their offer ({terms}) and close the deal?"
    if move.act == "quit":
        return "Walk away with no deal?"
    if move.unsure and move.act == "offer":
        return f"Did you mean this? {reading(view.terms, move, view.seat)}"
    return None


def send(session: Session, preview: Preview) -> None:
    turn = preview.turn
    if session.info.bot:
        turn = practice.binding(session.view.terms, session.state, turn, preview.move)
    session.add(turn)


def correct(session: Session, index: int, turn: Turn) -> None:
    if session.info.bot:
        state = session.positions[index].state
        turn = practice.binding(session.view.terms, state, turn, session.advisor.read(state, turn))
    session.correct(index, turn)
