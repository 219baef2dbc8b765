"""A session against a bot: the rules are enforced, and the bot answers."""

from functools import lru_cache
from typing import Any

from engine import scenario
from engine.bots.bot import Bot
from engine.bots.styles import STUDENT, Opponent
from engine.errors import InputError
from engine.game import Rules, Stance, Turn, validate
from engine.history import Profile
from engine.ports import Models
from engine.session import Session
from engine.state import Move, State
from engine.storage import Store
from engine.view import Terms, view_of
from engine.wording import amount


def start(
    store: Store,
    models: Models,
    name: str,
    bot: Opponent,
    role: str | None = None,
    rules: dict[str, Any] | None = None,
    stance: Stance | None = None,
) -> Session:
    """Begin a game of scenario `name`. `rules` overrides some of the scenario's own."""
    game = scenario.load(name, bot.seed)
    scenario.check_playable(game, name)
    me = scenario.seat_of(game, role)
    game = game.with_side(1 - me, agent=bot.name)
    game = game.with_side(me, stance=stance or game.sides[me].stance)
    merged = validate(Rules, game.rules.model_dump() | (rules or {}), "rules")
    game = game.model_copy(update={"id": None, "me": me, "rules": merged})
    if bot.style == STUDENT:
        # It may not fit this game or this machine, and then nothing should be stored.
        Bot(view_of(game, 1 - me), bot, models)
    return Session.start(store, models, "practice", game, bot)


def bot_turn(session: Session) -> Turn | None:
    """The bot's turn, if it has one. The first seat opens, then turns alternate."""
    state, seat = session.state, session.view.other
    due = state.last.by != seat if state.last else seat == 0
    if not (session.info.bot and due and state.status == "open"):
        return None
    return _bot(session).reply([entry.turn for entry in session.entries], state)


def let_bot_move(session: Session) -> None:
    if turn := bot_turn(session):
        session.add(turn)


@lru_cache(1)
def _bot(session: Session) -> Bot:
    assert session.info.bot
    habits = Profile(session.store.own_records(session.info.id))
    return Bot(view_of(session.game, session.view.other), session.info.bot, session.models, habits)


def binding(terms: Terms, state: State, turn: Turn, move: Move) -> Turn:
    """The user's turn with its move fixed, since the bot acts on it. Illegal moves are refused."""
    if state.status != "open":
        raise InputError("This game is over.")
    if move.act in ("accept", "reject") and state.table_by != 1 - turn.by:
        raise InputError("There is no offer of theirs to answer.")
    for issue in terms.issues:
        value = (move.offer or {}).get(issue.name)
        if isinstance(value, float) and issue.min is not None and value < issue.min:
            raise InputError(f"The least for {issue.name} is {amount(issue, issue.min)}.")
        if isinstance(value, float) and issue.max is not None and value > issue.max:
            raise InputError(f"The most for {issue.name} is {amount(issue, issue.max)}.")
    if not terms.rules.messages and move.act is None:
        raise InputError("Messages are off in this game: make an offer, accept or walk away.")
    text = turn.text if terms.rules.messages else None
    return Turn(by=turn.by, text=text, act=move.act, offer=move.offer, talk=move.act is None)
