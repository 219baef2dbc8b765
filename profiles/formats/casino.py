"""CaSiNo's own JSON, as published by Chawla et al."""

from typing import Any

SPEAKERS = ("mturk_agent_1", "mturk_agent_2")
POINTS = {"High": 5, "Medium": 4, "Low": 3}
ACTS = {"Accept-Deal": "accept", "Reject-Deal": "reject", "Walk-Away": "quit"}
PACKS = 3
NO_DEAL = 5


def matches(item: Any) -> bool:
    return isinstance(item, dict) and "chat_logs" in item


def convert(item: dict[str, Any]) -> dict[str, Any]:
    people = [item["participant_info"][speaker] for speaker in SPEAKERS]
    tactics = {text: labels.split(",") for text, labels in item.get("annotations", ())}
    names = sorted(people[0]["value2issue"].values())
    return {
        "id": f"casino-{item['dialogue_id']}",
        "issues": [{"name": name, "kind": "share", "total": PACKS} for name in names],
        "sides": [_side(person) for person in people],
        "turns": [_turn(line, tactics) for line in item["chat_logs"]],
    }


def _side(person: dict[str, Any]) -> dict[str, Any]:
    reasons = person.get("value2reason", {})
    prefs = {
        name: {"per_unit": POINTS[rank], "reason": reasons.get(rank)}
        for rank, name in person["value2issue"].items()
    }
    return {"prefs": prefs, "walk_away": NO_DEAL, "svo": person.get("personality", {}).get("svo")}


def _turn(line: dict[str, Any], tactics: dict[str, list[str]]) -> dict[str, Any]:
    by, text = SPEAKERS.index(line["id"]), line["text"]
    if text == "Submit-Deal":
        shares = line["task_data"]["issue2theyget" if by else "issue2youget"]
        return {"by": by, "act": "offer", "offer": {name: int(n) for name, n in shares.items()}}
    if text in ACTS:
        return {"by": by, "act": ACTS[text]}
    return {"by": by, "text": text, "tactics": tactics.get(text)}
