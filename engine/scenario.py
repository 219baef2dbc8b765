"""Scenario files: a negotiation in TOML, whose private values may be drawn from a seed."""

import tomllib
from pathlib import Path
from random import Random
from typing import Any

from engine.errors import InputError
from engine.files import as_text, read_bytes
from engine.game import Negotiation, Pref, Rules, Side, key_path, validate
from engine.value import Valuer
from engine.view import terms_of

FOLDER = Path(__file__).with_name("scenarios")
BUNDLED = (
    "used-car",
    "job-offer",
    "campsite",
    "supplier-contract",
    "split-the-pot",
    "price-haggle",
)
Keys = tuple[str | int, ...]


def load(name: str, seed: int = 0) -> Negotiation:
    """Draw one game from a bundled scenario or from the file at `name`."""
    path = FOLDER / f"{name}.toml" if name in BUNDLED else Path(name).expanduser()
    if not path.is_file():
        raise InputError(f"{name}: no such file. The bundled scenarios are {', '.join(BUNDLED)}")
    content, rng = read_bytes(path, megabytes=1), Random(seed)
    try:
        data = _draw(tomllib.loads(as_text(content)), rng, ())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: {error}") from None
    data.setdefault("title", path.stem)
    if "turns" in data:
        raise InputError(f"{name}: turns: a scenario has no turns; a limit is rules.max_turns")
    sides = data.get("sides")
    for side in sides if isinstance(sides, list) else ():
        if isinstance(side, dict) and side.pop("shuffle", False):
            _shuffle(side.get("prefs"), rng)
    return validate(Negotiation, data, name, known_keys_only=True)


def check_playable(game: Negotiation, source: str) -> None:
    """Practice needs both sides' values in full."""
    needs = {
        "number": "wants, with a limit or with a weight and the issue's min and max",
        "share": "per_unit",
        "choice": "options, with a score for each",
    }
    terms = terms_of(game)
    for seat, side in enumerate(game.sides):
        for index, issue in enumerate(game.issues):
            known = Valuer(terms, seat, side).knows(index)
            if not known or (issue.kind == "number" and not side.prefs[issue.name].wants):
                place = f"sides[{seat}].prefs.{issue.name}"
                raise InputError(f"{source}: {place}: practice needs {needs[issue.kind]}")


def seat_of(game: Negotiation, role: str | None) -> int:
    roles = [side.role or str(seat) for seat, side in enumerate(game.sides)]
    for seat, name in enumerate(roles):
        if role is None or role.casefold() in (name.casefold(), str(seat)):
            return game.me if role is None else seat
    raise InputError(f"no role is named {role!r}; there are {' and '.join(roles)}")


def without_values(game: Negotiation) -> Negotiation:
    """The game with only what is public of each side: its role, and which way it wants a figure."""
    sides = tuple(
        Side(
            role=side.role, prefs={n: Pref(wants=p.wants) for n, p in side.prefs.items() if p.wants}
        )
        for side in game.sides
    )
    return game.model_copy(update={"sides": sides})


def templates() -> list[tuple[str, str]]:
    """Each bundled scenario from each seat: a label, and its name and seat."""
    return [
        (f"{game.title}, as the {side.role}", f"{name} {seat}")
        for name, game in zip(BUNDLED, map(load, BUNDLED), strict=True)
        for seat, side in enumerate(game.sides)
    ]


def as_template(name: str, role: str | None = None) -> Negotiation:
    """A scenario as the start of a real talk. Nothing drawn or bundled is anyone's real value."""
    game = load(name)
    me = seat_of(game, role)
    blank = without_values(game).model_copy(update={"me": me})
    if name in BUNDLED:
        issues = (
            issue.model_copy(update={"reference": None, "step": None}) for issue in game.issues
        )
        return blank.model_copy(update={"issues": tuple(issues), "rules": Rules()})
    fixed = all(load(name, seed).sides[me] == game.sides[me] for seed in range(1, 9))
    sides = (game.sides[seat] if fixed and seat == me else blank.sides[seat] for seat in (0, 1))
    return blank.model_copy(update={"sides": tuple(sides)})


def _draw(node: Any, rng: Random, keys: Keys) -> Any:
    if isinstance(node, list):
        return [_draw(item, rng, (*keys, index)) for index, item in enumerate(node)]
    if not isinstance(node, dict):
        return node
    try:
        if "one_of" in node and len(node) == 1:
            return rng.choice(list(node["one_of"]))
        if "between" in node and set(node) <= {"between", "step"}:
            (low, high), step = node["between"], node.get("step", 1)
            return round(low + step * rng.randint(0, int((high - low) / step + 1e-9)), 6)
    except (TypeError, ValueError, IndexError, ArithmeticError):
        forms = "{ between = [low, high], step = size } or { one_of = [a, b] }"
        raise ValueError(f"{key_path(keys)}: a draw is written {forms}") from None
    return {key: _draw(value, rng, (*keys, key)) for key, value in node.items()}


def _shuffle(prefs: Any, rng: Random) -> None:
    """Deal a side's weights out anew among its issues."""
    tables = (
        [pref for pref in prefs.values() if isinstance(pref, dict)]
        if isinstance(prefs, dict)
        else []
    )
    for key in ("weight", "per_unit"):
        holders = [table for table in tables if key in table]
        drawn = rng.sample([table[key] for table in holders], len(holders))
        for table, value in zip(holders, drawn, strict=True):
            table[key] = value
