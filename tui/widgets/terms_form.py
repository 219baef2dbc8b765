"""Fields for the terms of a real negotiation, and for what each is worth to me."""

from datetime import date
from typing import cast

from dateutil.parser import parse
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup
from textual.widgets import Button, Label, Select

from engine.errors import InputError
from engine.game import MAX_ISSUES, Negotiation
from engine.terms_sheet import Kind, Sheet, Term, game_from, terms_in
from tui.widgets.form import choice_field, number_field, number_in, row, text_field, text_in

KINDS = [
    ("I want it high", "high"),
    ("I want it low", "low"),
    ("a choice", "choice"),
    ("a share", "share"),
]
# Each figure's label, and the kinds of term that it is shown for.
FIGURES = {
    "reference": ("asking", "alone"),
    "min": ("from", "ranged"),
    "max": ("to", "ranged"),
    "total": ("in all", "share"),
    "each": ("1 is worth", "ranged share"),
    "target": ("target", "alone ranged"),
    "limit": ("walk-away", "alone ranged"),
}


class TermRow(VerticalGroup):
    def __init__(self, term: Term, number: int) -> None:
        super().__init__()
        self._term, self._number = term, number

    def compose(self) -> ComposeResult:
        term, n = self._term, self._number
        with Horizontal(classes="row"):
            yield text_field(f"term{n}", term.name, "name; blank drops it").add_class("term")
            yield choice_field(f"kind{n}", KINDS, term.kind)
            yield text_field(f"unit{n}", term.unit, "unit, such as $ or days")
        for keys in (("reference", "min", "max", "total", "each"), ("target", "limit")):
            with Horizontal(classes="row figures"):
                for key in keys:
                    label, kinds = FIGURES[key]
                    yield Label(label, classes=f"for {kinds}")
                    yield number_field(f"{key}{n}", term.figures.get(key)).add_class(
                        "for", *kinds.split()
                    )
                if "each" in keys:
                    yield Label("options", classes="for choice")
                    yield text_field(f"options{n}", term.options, "March=2000; June=0").add_class(
                        "for", "choice"
                    )
                else:
                    yield Label("rival offer")
                    yield text_field(f"rival{n}", term.rival)

    def arrange_for(self, alone: bool) -> None:
        kind = text_in(self, f"kind{self._number}")
        shown = kind if kind in ("choice", "share") else "alone" if alone else "ranged"
        for widget in self.query(".for"):
            widget.display = widget.has_class(shown)

    def term(self) -> Term:
        name, kind, unit, options, rival = (
            text_in(self, f"{key}{self._number}")
            for key in ("term", "kind", "unit", "options", "rival")
        )
        figures = {
            key: number_in(self, f"{key}{self._number}", f"{name}, {label}")
            for key, (label, _) in FIGURES.items()
        }
        return Term(name, cast(Kind, kind), unit, self._term.was, figures, options, rival)


class TermsForm(VerticalGroup):
    def __init__(self, game: Negotiation) -> None:
        super().__init__()
        self._game = game

    def compose(self) -> ComposeResult:
        game, mine = self._game, self._game.sides[self._game.me]
        yield from (TermRow(term, number) for number, term in enumerate(terms_in(game)))
        yield Button("Add a term", id="add", compact=True)
        if game.issues[0].kind != "number" or mine.walk_away:
            yield row(
                "No deal is worth", number_field("walk_away", mine.walk_away or None, "optional")
            )
        yield row(
            "Deadline",
            text_field("deadline", str(mine.deadline or ""), "optional, such as 15 March"),
        )
        yield row(
            "Group",
            text_field("group", game.group or "", "optional; the same word for rival talks"),
        )

    def on_mount(self) -> None:
        self._arrange()

    def on_select_changed(self, event: Select.Changed) -> None:
        event.stop()
        self._arrange()

    def on_input_changed(self) -> None:
        self._arrange()

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if (count := len(self.query(TermRow))) < MAX_ISSUES:
            await self.mount(TermRow(Term(), count), before="#add")
            self._arrange()
            self.query_one(f"#term{count}").focus()

    def _arrange(self) -> None:
        rows = [row for row in self.query(TermRow) if row.is_mounted]
        named = sum(bool(text_in(self, f"term{n}")) for n in range(len(rows)))
        for term in rows:
            term.arrange_for(named < 2)

    def sheet(self) -> Sheet:
        walk_away = number_in(self, "walk_away", "No deal") if self.query("#walk_away") else None
        terms = [row.term() for row in self.query(TermRow)]
        return Sheet(terms, walk_away, _day(text_in(self, "deadline")), text_in(self, "group"))

    def game(self) -> Negotiation:
        return game_from(self._game, self.sheet())


def _day(text: str) -> date | None:
    if not text:
        return None
    try:
        days = {
            parse(text, dayfirst=first and not text[:4].isdigit()).date() for first in (False, True)
        }
    except (ValueError, OverflowError):
        raise InputError(f"Deadline: {text!r} is not a date; write it like 15 March.") from None
    if len(days) > 1:
        raise InputError(f"Deadline: {text!r} could be day or month first; write the month's name.")
    day = days.pop()
    # With no year given, a deadline is one that is still to come.
    return (
        day.replace(year=day.year + 1) if day < date.today() and str(day.year) not in text else day
    )
