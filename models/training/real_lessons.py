"""Lessons from real talks, where only the final deal and some formal moves are known."""

import re

from engine.game import Negotiation, Turn
from engine.numbers import find_numbers
from engine.state import stated_move
from models.labels import accepted_offer, true_order
from models.training.lessons import Labels, Lesson, right

WEAK = 0.3
NOT_CLOSING = right("talk", "offer", "reject", weight=WEAK)
NOT_LEAVING = right("talk", "offer", "reject", "accept", weight=WEAK)
# Without a number or one of these words, a message is taken to offer nothing.
PRICE_HINT = re.compile(r"middle|half|split|asking|full|list|stand|firm|original", re.IGNORECASE)
SHARE_HINT = re.compile(r"\b(all|rest|each|everything|half|take|give|have|keep|get|trade)\b", re.I)
SHORT = 260


def _figures(turn: Turn) -> list[float]:
    return [number.values[0] for number in find_numbers(turn.text or "")]


def goods_lesson(game: Negotiation) -> Lesson:
    labels: list[Labels] = []
    for index, turn in enumerate(game.turns):
        known: Labels = {"act": NOT_CLOSING if index < 3 else NOT_LEAVING}
        if not _figures(turn) and not SHARE_HINT.search(turn.text or ""):
            known |= {issue: right(None, weight=WEAK) for issue in range(len(game.issues))}
        labels.append(known)
    orders = {seat: true_order(game, seat) for seat in (0, 1)}
    settled_in_words = sum(turn.act == "offer" for turn in game.turns) == 1
    deal = accepted_offer(game) if settled_in_words else None
    return Lesson(game, labels, None, deal, {s: order for s, order in orders.items() if order})


def haggle_lesson(game: Negotiation) -> Lesson:
    deal = accepted_offer(game)
    price = next(iter(deal.values())) if deal else None
    listed = game.issues[0].reference or 0
    turns = tuple(turn for turn in game.turns if not turn.act)
    labels: list[Labels] = []
    said: set[float] = set()
    proposer = None
    for turn in turns:
        figures = _figures(turn)
        known: Labels = {"act": NOT_LEAVING if price in said else NOT_CLOSING} if deal else {}
        if not figures and not PRICE_HINT.search(turn.text or ""):
            known[0] = right(None, weight=WEAK)
        if len(figures) == 1 and figures[0] not in said and 0.45 <= figures[0] / listed < 1:
            known[0] = right(figures[0], weight=WEAK)
        # The first plain reply to the price that became the deal is nearly always a yes.
        if proposer == 1 - turn.by and set(figures) <= {price} and "?" not in (turn.text or ""):
            known["act"] = right("accept", weight=WEAK)
        proposer = turn.by if price in figures and price not in said else None
        said.update(figures)
        labels.append(known)
    return Lesson(game.model_copy(update={"turns": turns}), labels, None, deal)


def formal_lesson(game: Negotiation) -> Lesson | None:
    """Where every turn has both text and a formal move, learn to get the one from the other."""
    if any(not turn.text or len(turn.text) > SHORT for turn in game.turns):
        return None
    labels: list[Labels] = []
    for turn in game.turns:
        known: Labels = {}
        if turn.act == "accept":
            known = {"act": right("accept")}
        elif turn.offer:
            value = float(next(iter(turn.offer.values())))
            if {value, (game.issues[0].total or 0) - value} & set(_figures(turn)):
                known = {"act": right("offer"), 0: right(value)}
        labels.append(known)
    words = tuple(Turn(by=turn.by, text=turn.text) for turn in game.turns)
    moves = [stated_move(turn) for turn in game.turns]
    return Lesson(game.model_copy(update={"turns": words}), labels, moves)
