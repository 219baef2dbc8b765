"""A session against a bot: the rules are enforced, and the bot answers."""

from random import SystemRandom
from typing import Any

from engine import scenario
from engine.bots.bot import Bot
from engine.bots.styles import STYLES
from engine.errors import InputError
from engine.game import Rules, Turn, validate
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
    style: str,
    seed: int | None = None,
    role: str | None = None,
    rules: dict[str, Any] | None = None,
) -> Session:
    """Begin a game of scenario `name`. `rules` overrides some of the scenario's own."""
    if style not in STYLES:
        raise InputError(f"no bot is named {style!r}; there are {', '.join(STYLES)}")
    seed = SystemRandom().randrange(10**6) if seed is None else seed
    game = scenario.load(name, seed)
    scenario.check_playable(game, name)
    me = scenario.seat_of(game, role)
    sides = [*game.sides]
    sides[1 - me] = sides[1 - me].model_copy(update={"agent": f"{style} bot"})
    merged = validate(Rules, game.rules.model_dump() | (rules or {}), "rules")
    game = game.model_copy(update={"id": None, "me": me, "sides": tuple(sides), "rules": merged})
    session = Session.start(store, models, "practice", game, (style, seed))
    let_bot_move(session)
    return session


def let_bot_move(session: Session) -> None:
    """Play the bot's turn, if it has one. The first seat opens, then turns alternate."""
    info, state, seat = session.info, session.state, session.view.other
    due = state.last.by != seat if state.last else seat == 0
    if info.bot and due and state.status == "open":
        bot = Bot(view_of(session.game, seat), info.bot, info.seed or 0, session.models.reader)
        session.add(bot.reply(state, session.entries[-1].turn.text if session.entries else None))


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
