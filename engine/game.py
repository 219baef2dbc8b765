"""The one game model. It is also the schema of corpus lines and scenario files."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from engine.errors import InputError

MAX_ISSUES = 20
MAX_MESSAGE = 100_000
MAX_AMOUNT = 1e15

Act = Literal["offer", "accept", "reject", "quit"]
Seat = Annotated[int, Field(ge=0, le=1)]
Amount = Annotated[float, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Name = Annotated[str, Field(min_length=1, max_length=200)]
Factor = Annotated[float, Field(gt=0, le=1)]
Stance = Literal["competitive", "balanced", "cooperative", "bond"]
Value = float | str
Offer = dict[str, Value]


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )


class Issue(Model):
    name: Name
    kind: Literal["number", "share", "choice"]
    min: Amount | None = None
    max: Amount | None = None
    reference: Amount | None = None
    total: Annotated[float, Field(gt=0, le=MAX_AMOUNT)] | None = None
    step: Annotated[float, Field(ge=1e-6, le=MAX_AMOUNT)] | None = None
    options: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    aliases: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    unit: str | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind == "share" and self.total is None:
            raise ValueError("a share needs a total")
        if self.kind == "choice" and not self.options:
            raise ValueError("a choice needs options")
        if len(set(self.options)) < len(self.options):
            raise ValueError("an option is listed twice")
        if self.min is not None and self.max is not None and self.min >= self.max:
            raise ValueError("min must be below max")
        return self

    @property
    def bounds(self) -> tuple[float, float] | None:
        if self.kind == "share" and self.total:
            return 0.0, self.total
        if self.min is not None and self.max is not None:
            return self.min, self.max
        return None


class Pref(Model):
    wants: Literal["high", "low"] | None = None
    limit: Amount | None = None
    target: Amount | None = None
    weight: Annotated[float, Field(ge=0, le=MAX_AMOUNT)] | None = None
    per_unit: Amount | None = None
    options: dict[str, Amount] | None = None
    reason: str | None = None


class Preparation(Model):
    """What a side planned before the talk: the figure with one issue, else the deal's value."""

    target: Amount | None = None
    walk_away: Amount | None = None
    opening: Amount | None = None


class Alternative(Model):
    """A deal on offer elsewhere."""

    name: Name
    offer: Offer


class Side(Model):
    agent: Name | None = None
    role: Name | None = None
    brief: str | None = None
    prefs: dict[str, Pref] = {}
    walk_away: Amount = 0.0
    # What values are counted in, where that is money rather than points.
    unit: str | None = None
    alternative: Alternative | None = None
    deadline: date | None = None
    stance: Stance = "competitive"
    preparation: Preparation | None = None
    # The issue that this side believes the other cares most about.
    hunch: Name | None = None
    svo: str | None = None


class Rules(Model):
    max_turns: Annotated[int, Field(ge=1)] | None = None
    discount: tuple[Factor, Factor] = (1.0, 1.0)
    public_values: bool = False
    messages: bool = True
    # How often both sides put the same issue first, where the setting makes that known.
    shared_top: Annotated[float, Field(gt=0, lt=1)] | None = None


class Turn(Model):
    by: Seat
    text: Annotated[str, Field(max_length=MAX_MESSAGE)] | None = None
    act: Act | None = None
    offer: Offer | None = None
    # The user has said that this text makes no move, however it reads.
    talk: bool = False
    # The text is the user's own note, as of a phone call: nobody said it to the other side.
    note: bool = False
    at: str | None = None
    # What the student bot stated as it moved: the chance that each issue is my first.
    belief: dict[str, float] | None = None
    tactics: tuple[str, ...] | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.act == "offer" and not self.offer:
            raise ValueError("the act 'offer' needs an offer")
        if self.text is None and self.act is None and not self.offer:
            raise ValueError("a turn needs text, an act or both")
        return self

    @property
    def stated(self) -> bool:
        """Whether the move is given, so that the text need not be read for it."""
        return bool(self.act or self.offer or self.talk or not self.words)

    @property
    def words(self) -> str | None:
        """What was said to the other side."""
        return None if self.note else self.text or None


class Negotiation(Model):
    id: str | None = None
    title: str | None = None
    # Talks in one group compete for the same deal, as with several sellers of a car.
    group: Name | None = None
    issues: Annotated[tuple[Issue, ...], Field(min_length=1, max_length=MAX_ISSUES)]
    rules: Rules = Rules()
    sides: tuple[Side, Side] = (Side(), Side())
    turns: tuple[Turn, ...] = ()
    me: Seat = 0
    deal: Offer | None = None

    def with_side(self, seat: int, **changes: Any) -> Self:
        sides = [s.model_copy(update=changes) if n == seat else s for n, s in enumerate(self.sides)]
        return self.model_copy(update={"sides": tuple(sides)})

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        issues = {issue.name: issue for issue in self.issues}
        if len(issues) < len(self.issues):
            raise ValueError("issues: two have the same name")
        for seat, side in enumerate(self.sides):
            if side.hunch:
                _named(issues, side.hunch, f"sides[{seat}].hunch")
            if side.alternative:
                check_offer(issues, side.alternative.offer, f"sides[{seat}].alternative.offer")
            for name, pref in side.prefs.items():
                place = f"sides[{seat}].prefs.{name}"
                _check_pref(_named(issues, name, place), pref, place)
        for index, turn in enumerate(self.turns):
            check_offer(issues, turn.offer or {}, f"turns[{index}].offer")
        check_offer(issues, self.deal or {}, "deal")
        return self


def _named(issues: Mapping[str, Issue], name: str, place: str) -> Issue:
    if name not in issues:
        raise ValueError(f"{place}: no issue is named {name!r}; there are {', '.join(issues)}")
    return issues[name]


def _check_pref(issue: Issue, pref: Pref, place: str) -> None:
    for option in pref.options or {}:
        if option not in issue.options:
            raise ValueError(f"{place}.options: {option!r} is not an option of {issue.name}")


def check_offer(issues: Mapping[str, Issue], offer: Offer, place: str) -> None:
    for name, value in offer.items():
        issue = _named(issues, name, place)
        if issue.kind == "choice":
            if value not in issue.options:
                options = ", ".join(issue.options)
                raise ValueError(f"{place}.{name}: {value!r} is not one of {options}")
        elif isinstance(value, str):
            raise ValueError(f"{place}.{name}: expected a number, not the text {value!r}")
        elif abs(value) > MAX_AMOUNT:
            raise ValueError(f"{place}.{name}: amounts stop at {MAX_AMOUNT:g}")
        elif issue.kind == "share" and not 0 <= value <= (issue.total or 0):
            raise ValueError(f"{place}.{name}: {value:g} is not between 0 and {issue.total:g}")


M = TypeVar("M", bound=BaseModel)


def validate(model: type[M], data: Any, source: str, *, known_keys_only: bool = False) -> M:
    """Build `model` from JSON text or parsed data, or name the key and cause of the mistake."""
    build = model.model_validate_json if isinstance(data, str) else model.model_validate
    try:
        return build(data, extra="forbid" if known_keys_only else "ignore")
    except ValidationError as error:
        first = error.errors()[0]
        cause = "unknown key" if first["type"] == "extra_forbidden" else first["msg"]
        parts = (source, key_path(first["loc"]), cause.removeprefix("Value error, "))
        raise InputError(": ".join(filter(None, parts))) from None


def key_path(keys: Sequence[str | int]) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys).lstrip(".")
