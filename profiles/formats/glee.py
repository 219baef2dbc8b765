"""GLEE's game folders (Shapira et al.): `config.json` beside `game.csv`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.files import as_text, read_bytes
from engine.game import Negotiation, validate
from profiles.formats.table import figures_in, table

DECISIONS = {"accept": "accept", "reject": "reject"}


def game_folders(root: Path) -> list[Path]:
    return sorted(
        path.parent for path in root.rglob("game.csv") if path.with_name("config.json").exists()
    )


def read_game(folder: Path) -> Iterator[Negotiation]:
    log = folder / "game.csv"
    try:
        config = json.loads(as_text(read_bytes(folder / "config.json", 1)))
        if config["game_type"] not in ("bargaining", "negotiation"):
            return
        game = _game(
            config, table(as_text(read_bytes(log, 50)), {"player", "round"}, str(log)), str(log)
        )
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{folder}: not a whole GLEE game ({error!r})") from None
    yield validate(Negotiation, game | {"id": f"glee-{folder.resolve().name}"}, str(folder))


def _game(config: dict[str, Any], rows: dict[int, dict[str, str]], source: str) -> dict[str, Any]:
    rules, players = config["game_args"], [config[f"player_{n}_args"] for n in (1, 2)]
    issue: dict[str, Any]
    if config["game_type"] == "bargaining":
        column, issue = (
            "alice_gain",
            {"name": "money", "kind": "share", "total": rules["money_to_divide"]},
        )
        sides: list[dict[str, Any]] = [{"prefs": {"money": {"per_unit": 1}}} for _ in players]
    else:
        column, issue = "product_price", {"name": "price", "kind": "number"}
        order = rules["product_price_order"]
        sides = [
            {
                "role": role,
                "prefs": {"price": {"wants": wants, "limit": rules[f"{role}_value"] * order}},
            }
            for role, wants in (("seller", "high"), ("buyer", "low"))
        ]
    for side, player in zip(sides, players, strict=True):
        # People all play under the name of the platform.
        name = player.get("model_name")
        side["agent"] = None if name == "otree" else name
    seats = [
        player.get("public_name", name)
        for player, name in zip(players, ("Alice", "Bob"), strict=True)
    ]
    figures = figures_in(rows, [column], source)
    turns: list[dict[str, Any]] = []
    for line, row in rows.items():
        by, decision = seats.index(row["player"]), row.get("decision", "").lower()
        if (line, column) in figures:
            # An offer in reply to an offer already rejects it.
            if turns and turns[-1] == {"by": by, "act": "reject"}:
                turns.pop()
            text = row.get("message") if row.get("message") not in ("", "None") else None
            turns.append(
                {
                    "by": by,
                    "act": "offer",
                    "offer": {issue["name"]: figures[line, column]},
                    "text": text,
                }
            )
        elif decision not in ("", "none"):
            turns.append({"by": by, "act": DECISIONS.get(decision.removesuffix("offer"), "quit")})
    return {
        "title": f"GLEE {config['game_type']}",
        "issues": [issue],
        "sides": sides,
        "turns": turns,
        # The profile is of the counterpart, so a person is taken to be the user.
        "me": int(sides[1]["agent"] is None and sides[0]["agent"] is not None),
        "rules": {
            "max_turns": rules["max_rounds"] + 1,
            "discount": [
                rules.get(f"delta_{n}", p.get("delta", 1)) for n, p in enumerate(players, 1)
            ],
            "public_values": rules["complete_information"],
            "messages": rules["messages_allowed"],
        },
    }
