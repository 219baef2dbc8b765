"""The same negotiation with its names or its scale changed, to show what a model leans on."""

import re
from random import Random
from typing import Any

from engine.game import Negotiation

# Each of CaSiNo's goods, the ways it is written, and an unrelated thing to put in its place.
RENAMES = {
    "Food": (r"foods?", "paint"),
    "Water": (r"waters?", "timber"),
    "Firewood": (r"(?:fire ?)?woods?", "cement"),
}
FIGURES = ("min", "max", "reference", "step", "limit", "target")


def renamed(game: Negotiation) -> Negotiation:
    line = game.model_dump_json()
    for spellings, name in RENAMES.values():
        line = re.sub(rf"(?<![a-z]){spellings}\b", name, line, flags=re.IGNORECASE)
    return Negotiation.model_validate_json(line)


def rescaled(game: Negotiation, rng: Random) -> Negotiation:
    """A price game in other units. One whose offers must be read from text is left alone."""
    if game.issues[0].kind != "number" or not all(turn.stated for turn in game.turns):
        return game
    factor, data = 10 ** rng.uniform(-0.5, 3), game.model_dump()
    name = game.issues[0].name
    tables: list[dict[str, Any]] = [
        data["issues"][0],
        *(s["prefs"].get(name, {}) for s in data["sides"]),
    ]
    for table in tables:
        table.update({key: table[key] * factor for key in FIGURES if table.get(key) is not None})
    for turn in data["turns"]:
        turn["offer"] = turn["offer"] and {name: turn["offer"][name] * factor}
    return Negotiation.model_validate(data)
