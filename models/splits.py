"""Which negotiations training may see. The split is fixed by name, so it never moves."""

from zlib import crc32

from engine.game import Negotiation


def held_out(game: Negotiation) -> bool:
    """One negotiation in five is kept out of training, to report on; on eBay, one seller in five."""
    key = game.id or ""
    if key.startswith("ebay-"):
        key = game.sides[1].agent or key
    return crc32(key.encode()) % 5 == 0
