"""What a corpus line says was really the case. For training and scoring, never for advice."""

from engine.game import Negotiation, Offer
from engine.value import Valuer
from engine.view import terms_of


def accepted_offer(game: Negotiation) -> Offer | None:
    """The deal, where the last two formal moves are an offer and its acceptance."""
    moves = [turn for turn in game.turns if turn.act]
    if len(moves) >= 2 and (moves[-2].act, moves[-1].act) == ("offer", "accept"):
        return moves[-2].offer
    return game.deal


def true_order(game: Negotiation, seat: int) -> tuple[int, ...] | None:
    return Valuer(terms_of(game), seat, game.sides[seat]).order()


def true_limit(game: Negotiation, seat: int) -> float | None:
    return Valuer(terms_of(game), seat, game.sides[seat]).walk_away_point()
