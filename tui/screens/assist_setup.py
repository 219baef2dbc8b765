"""Setting up a real negotiation."""

from asyncio import Lock
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup, VerticalScroll
from textual.widgets import Button, Footer, Input, Select, Static

from engine import scenario
from engine.game import Negotiation, validate
from engine.session import Session
from tui.screens.base import BaseScreen
from tui.widgets.form import choice_field, row, text_field, text_in
from tui.widgets.terms_form import TermsForm


class AssistSetup(BaseScreen):
    GUIDE = """\
Start from the template nearest to your negotiation, or from your own scenario file. Tab moves \
between fields, and Ctrl+S starts. You can change all of this later.

Rename any term, blank a name to drop it, or add one. With several terms, give each a likely \
range and say what one unit is worth to you; for a choice, write "March=2000, June=0".

A walk-away is the worst figure you would take. A rival offer is what you can have elsewhere; \
its blank terms count as the worst of their range. Talks in one group are each other's rivals.

Give the same name each time you deal with someone, and forecasts adapt to them.
Your values stay on this machine. Parley never makes up a limit for you."""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "do('begin')", "Start")]

    def compose(self) -> ComposeResult:
        self._swapping = Lock()
        yield Static("Assist: set up a real negotiation", classes="title")
        with VerticalScroll(classes="form", can_focus=False):
            yield row("Template", choice_field("template", scenario.templates()))
            yield row(
                "Or your own file", text_field("file", hint="path to a .toml scenario, then Enter")
            )
            yield row("Their name", text_field("name", hint="optional; keeps a profile of them"))
            yield row("Title", text_field("title", hint="optional"))
            yield VerticalGroup(id="values")
            yield Button("Start", "primary", id="start", compact=True)
        yield Footer()

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.select.id == "template":
            self.start(self._show, *str(event.value).split())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.input.id == "file" and event.value.strip():
            self.start(self._show, event.value.strip())
        else:
            self.focus_next()

    def on_button_pressed(self) -> None:
        self.start(self._begin, latest=True)

    async def _show(self, name: str, role: str | None = None) -> None:
        game = scenario.as_template(name, role)
        async with self._swapping:
            holder = self.query_one("#values")
            await holder.remove_children()
            await holder.mount(TermsForm(game))

    async def _begin(self) -> None:
        data = self.query_one(TermsForm).game().model_dump()
        data["sides"][1 - data["me"]]["agent"] = text_in(self, "name") or None
        data["title"] = text_in(self, "title") or data["title"]
        game, services = validate(Negotiation, data, ""), self.parley.services
        session = await self.parley.engine(
            lambda: Session.start(services.store, services.models, "assist", game)
        )
        self.parley.open_session(session.info.id, replace=True)
