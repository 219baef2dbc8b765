"""CoCoA's own JSON for CraigslistBargain, as published by He et al."""

from typing import Any


def matches(item: Any) -> bool:
    return isinstance(item, dict) and "events" in item and "scenario" in item


def convert(item: dict[str, Any]) -> dict[str, Any]:
    people = item["scenario"]["kbs"]
    listing, agents = people[0]["item"], item.get("agents") or {}
    return {
        "id": f"craigslist-{item['uuid']}",
        "title": listing.get("Title"),
        "issues": [{"name": "price", "kind": "number", "reference": listing["Price"]}],
        "sides": [_side(kb["personal"], agents.get(str(seat))) for seat, kb in enumerate(people)],
        "turns": [turn for event in item["events"] if (turn := _turn(event))],
    }


def _side(person: dict[str, Any], agent: str | None) -> dict[str, Any]:
    wants = "high" if person["Role"] == "seller" else "low"
    pref = {"wants": wants, "limit": person.get("Bottomline"), "target": person.get("Target")}
    # "human" stands for a different person each time, so it is no name.
    named = None if agent == "human" else agent
    return {"agent": named, "role": person["Role"], "prefs": {"price": pref}}


def _turn(event: dict[str, Any]) -> dict[str, Any] | None:
    by, action, data = event["agent"], event["action"], event.get("data")
    if action == "message":
        return {"by": by, "text": data} if data else None
    if action == "offer":
        price = (data or {}).get("price")
        return None if price is None else {"by": by, "act": "offer", "offer": {"price": price}}
    return {"by": by, "act": action} if action in ("accept", "reject", "quit") else None
