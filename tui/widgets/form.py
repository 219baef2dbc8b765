"""Labelled fields, and reading figures out of them."""

from collections.abc import Iterable

from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input, Label, Select

from engine.errors import InputError
from engine.numbers import typed_number
from engine.wording import figure
from tui.safe import harmless, one_line
from tui.widgets.text import plain


def row(label: str, *fields: Widget) -> Horizontal:
    return Horizontal(Label(plain(one_line(label, 40))), *fields, classes="row")


def text_field(key: str, value: str = "", hint: str = "") -> Input:
    return Input(harmless(value).replace("\n", " "), one_line(hint), id=key, compact=True)


def number_field(key: str, value: float | None = None, hint: str = "") -> Input:
    return text_field(key, "" if value is None else figure(value), hint)


def choice_field(
    key: str, options: Iterable[tuple[str, str]], value: str | None = None
) -> Select[str]:
    """`options` are (label, value) pairs; the first is chosen unless `value` names another."""
    pairs = [(plain(one_line(label)), option) for label, option in options]
    chosen = pairs[0][1] if value is None else value
    return Select(pairs, value=chosen, allow_blank=False, id=key, compact=True)


def text_in(form: Widget, key: str) -> str:
    field = form.query_one(f"#{key}")
    return str(field.value).strip() if isinstance(field, Input | Select) else ""


def number_in(form: Widget, key: str, label: str) -> float | None:
    text = text_in(form, key)
    try:
        return typed_number(text) if text else None
    except ValueError as error:
        raise InputError(f"{label}: {error}") from None
