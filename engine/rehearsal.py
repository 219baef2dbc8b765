"""Trying again from any turn, against the same bot or a stand-in for a real counterpart."""

from math import log

import numpy as np

from engine.bots.strategy import PATIENCE
from engine.bots.styles import STAND_IN, Opponent, Style
from engine.errors import InputError
from engine.estimate import values_known, with_estimates
from engine.history import Profile, family_of, record_of
from engine.session import Session

# What is assumed of a stranger: the share of the gap that a counteroffer closes.
USUAL_STEP = 0.2


def branch(session: Session, keep: int) -> Session:
    """A new session that starts with this one's first `keep` turns."""
    if session.positions[keep].state.status != "open":
        raise InputError("The talk was over by then. Step back to an earlier turn.")
    game, bot = session.game, session.info.bot
    if bot is None:
        game = with_estimates(game, session.advisor, session.positions[-1])
        if not values_known(game, session.view.other):
            raise InputError("A stand-in needs a figure to go on: log an offer or a list price.")
        bot = Opponent(STAND_IN, seed=keep, fitted=fitted_style(session))
    # The bot acts on the moves, so the readings are fixed as they stand.
    turns = tuple(
        entry.turn.model_copy(update={"act": move.act, "offer": move.offer, "talk": not move.act})
        for entry in session.entries[:keep]
        if (move := entry.move)
    )
    title = f"Rehearsal: {session.info.title.removeprefix('Rehearsal: ')}"
    game = game.model_copy(update={"id": None, "title": title, "turns": turns, "deal": None})
    return Session.start(session.store, session.models, "rehearsal", game, bot)


def fitted_style(session: Session) -> Style:
    """Tactics that concede and walk away about as this counterpart has, here and before."""
    terms, them = session.view.terms, session.view.other
    here = record_of(terms, them, (entry.move for entry in session.entries if entry.move))
    past = Profile([*session.profile.within(family_of(terms, them)).records, here])
    step = float(np.r_[past.concessions, USUAL_STEP].mean().clip(0.01, 0.6))
    return Style(
        "a stand-in",
        # A bot's first concession is (1 / PATIENCE) ** stubbornness of what it could give.
        stubbornness=log(step) / log(1 / PATIENCE),
        reserve=0.05,
        reciprocity=0.3,
        temper=float(past.walk_aways.sum() / (len(past.records) + 2)),
    )
