"""A game as a person states it: each term, and what it is worth to them in money."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

from engine.errors import InputError
from engine.game import Issue, Negotiation, Pref, Side, Value, validate
from engine.numbers import typed_number
from engine.value import Valuer
from engine.view import terms_of
from engine.wording import CURRENCIES, figure, share_of

Kind = Literal["high", "low", "choice", "share"]
OPTION_BREAK = re.compile(r";|,(?!\d{3}\b)")


@dataclass(frozen=True)
class Term:
    name: str = ""
    kind: Kind = "high"
    unit: str = ""
    # The issue that this is a new statement of.
    was: Issue | None = None
    # By field: reference, min, max, total, each, target, limit.
    figures: dict[str, float | None] = field(default_factory=dict)
    # As in "March=2000, June=0".
    options: str = ""
    rival: str = ""


@dataclass(frozen=True)
class Sheet:
    terms: list[Term]
    walk_away: float | None
    deadline: date | None
    group: str


def terms_in(game: Negotiation) -> list[Term]:
    mine, directions, found = game.sides[game.me], terms_of(game).directions[game.me], []
    for issue, direction in zip(game.issues, directions, strict=True):
        pref = mine.prefs.get(issue.name, Pref())
        each = 1.0 if issue.unit in CURRENCIES and pref.per_unit is None else pref.per_unit
        if pref.weight is not None and issue.kind == "number" and issue.bounds:
            each = pref.weight / (issue.bounds[1] - issue.bounds[0])
        figures = issue.model_dump(include={"reference", "min", "max", "total"})
        figures |= {"each": each, "target": pref.target, "limit": pref.limit}
        weight = 1 if pref.weight is None else pref.weight
        worths = {
            option: f"={figure(weight * score)}" for option, score in (pref.options or {}).items()
        }
        options = "; ".join(option + worths.get(option, "") for option in issue.options)
        rival = mine.alternative.offer.get(issue.name, "") if mine.alternative else ""
        if not isinstance(rival, str):
            rival = figure(share_of(issue, rival, game.me))
        kind: Kind = issue.kind if issue.kind != "number" else "high" if direction > 0 else "low"
        found.append(Term(issue.name, kind, issue.unit or "", issue, figures, options, rival))
    return found


def game_from(game: Negotiation, sheet: Sheet) -> Negotiation:
    """`game` with its issues and my values replaced by the sheet's."""
    terms = [term for term in sheet.terms if term.name]
    if not terms:
        raise InputError("Name at least one term.")
    issues = [_issue(term, len(terms) == 1) for term in terms]
    data: dict[str, Any] = game.model_dump() | {
        "issues": issues,
        "group": sheet.group or None,
        "deal": None,
    }
    mine, theirs = (data["sides"][seat] for seat in (game.me, 1 - game.me))
    kept = {
        t.name: theirs["prefs"].get(t.was.name, {})
        for t, i in zip(terms, issues, strict=True)
        if t.was and (t.was.kind, t.was.options) == (i.kind, i.options)
    }
    theirs["prefs"] = {name: pref | {"wants": None} for name, pref in kept.items()}
    mine["prefs"] = {
        i.name: _pref(t, i, len(terms) == 1) for t, i in zip(terms, issues, strict=True)
    }
    for name, pref in mine["prefs"].items():
        if opposite := {"high": "low", "low": "high"}.get(pref.get("wants", "")):
            theirs["prefs"].setdefault(name, {})["wants"] = opposite
    money = next((issue.unit for issue in issues if issue.unit in CURRENCIES), None)
    mine |= {"walk_away": sheet.walk_away or 0, "deadline": sheet.deadline, "alternative": None}
    mine |= {
        "unit": money if len(terms) > 1 else None,
        "hunch": mine["hunch"] if mine["hunch"] in mine["prefs"] else None,
    }
    revised = validate(Negotiation, data, "")
    if not any(term.rival for term in terms):
        return revised
    side = revised.sides[game.me]
    offer = {
        term.name: _rival(revised, side, index, term.rival) for index, term in enumerate(terms)
    }
    mine["alternative"] = {"name": "rival offer", "offer": offer}
    return validate(Negotiation, data, "")


def renames(sheet: Sheet) -> dict[str, str]:
    return {t.was.name: t.name for t in sheet.terms if t.was and t.name and t.name != t.was.name}


def _options(term: Term) -> dict[str, float | None]:
    parts = (part.partition("=") for part in OPTION_BREAK.split(term.options) if part.strip())
    try:
        return {
            name.strip(): typed_number(worth) if worth.strip() else None for name, _, worth in parts
        }
    except ValueError as error:
        raise InputError(f"{term.name}: {error}") from None


def _issue(term: Term, alone: bool) -> Issue:
    data: dict[str, Any] = {"name": term.name, "kind": term.kind, "unit": term.unit or None}
    data["aliases"] = term.was.aliases if term.was and term.was.name == term.name else ()
    if term.kind == "choice":
        data["options"] = [*_options(term)]
    elif term.kind == "share":
        data["total"] = term.figures.get("total")
    else:
        keys = ("reference", "min") if alone else ("min", "max")
        data |= {"kind": "number"} | {key: term.figures.get(key) for key in keys}
    issue = validate(Issue, data, term.name)
    if issue.kind == "number" and not alone:
        if not issue.bounds:
            raise InputError(f"{term.name}: give the range that is likely, from lowest to highest.")
        for key, label in (("target", "target"), ("limit", "walk-away")):
            given = term.figures.get(key)
            if given is not None and not issue.bounds[0] <= given <= issue.bounds[1]:
                raise InputError(
                    f"{term.name}: your {label} lies outside the range; widen the range."
                )
    return issue


def _pref(term: Term, issue: Issue, alone: bool) -> dict[str, Any]:
    each, limit, target = (term.figures.get(key) for key in ("each", "limit", "target"))
    if term.kind == "share":
        return {"per_unit": each}
    if term.kind == "choice":
        worths = _options(term)
        if all(worth is None for worth in worths.values()):
            return {}
        given = {option: worth or 0 for option, worth in worths.items()}
        least, span = min(given.values()), max(given.values()) - min(given.values())
        return {"weight": span, "options": {o: (w - least) / (span or 1) for o, w in given.items()}}
    if (
        limit is not None
        and target is not None
        and (target - limit) * (1 if term.kind == "high" else -1) < 0
    ):
        raise InputError(f"{term.name}: your target is worse for you than your walk-away.")
    weight = (
        None
        if alone or each is None or not issue.bounds
        else abs(each) * (issue.bounds[1] - issue.bounds[0])
    )
    return {"wants": term.kind, "limit": limit, "target": target, "weight": weight}


def _rival(game: Negotiation, side: Side, index: int, text: str) -> Value:
    issue, valuer = game.issues[index], Valuer(terms_of(game), game.me, side)
    ends: tuple[Value, ...] = issue.options or issue.bounds or ()
    if len(game.issues) > 1 and not valuer.knows(index):
        raise InputError(
            f"{issue.name}: to weigh the rival offer, say what this is worth (0 for nothing)."
        )
    if not text:
        return min(ends, key=lambda end: valuer.part(index, end) or 0)
    if issue.options:
        return {option.lower(): option for option in issue.options}.get(text.lower(), text)
    try:
        return share_of(issue, typed_number(text), game.me)
    except ValueError as error:
        raise InputError(f"{issue.name}, rival offer: {error}") from None
