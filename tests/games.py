"""Small negotiations for tests."""

import subprocess
import sys


def offer(by, text=None, **terms):
    return {"by": by, "act": "offer", "offer": terms} | ({"text": text} if text else {})


def say(by, text):
    return {"by": by, "text": text}


def act(by, what):
    return {"by": by, "act": what}


def bike(*turns, scale=1, seller="Sam", **more):
    return {
        "id": "bike",
        "title": "Road bike",
        "issues": [{"name": "price", "kind": "number", "reference": 160 * scale}],
        "sides": [
            {"role": "buyer", "prefs": {"price": {"wants": "low", "limit": 150 * scale}}},
            {
                "agent": seller,
                "role": "seller",
                "prefs": {"price": {"wants": "high", "limit": 117 * scale}},
            },
        ],
        "turns": list(turns),
    } | more


def goods(*turns, names=("food", "water", "firewood"), **more):
    def side(values):
        return {
            "prefs": {n: {"per_unit": v} for n, v in zip(names, values, strict=True)},
            "walk_away": 5,
        }

    values = list(range(len(names) + 2, 2, -1))
    return {
        "id": "goods",
        "issues": [{"name": name, "kind": "share", "total": 3} for name in names],
        "sides": [side(values), side(values[::-1])],
        "turns": list(turns),
    } | more


COMMAND = [sys.executable, "-m", "tui"]


def run(*arguments, stdin=""):
    """Runs the command in a process of its own."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], input=stdin, capture_output=True, text=True, timeout=300
    )
