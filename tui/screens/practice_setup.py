"""Choosing a game to practise."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Button, Footer, Input, OptionList, Select, Static
from textual.widgets.option_list import Option

from engine import practice, scenario
from engine.bots.styles import DEFAULT_STYLE, LEVELS, STUDENT, STYLES, SURPRISE, Opponent, any_seed
from tui.screens.base import BaseScreen
from tui.widgets.form import choice_field, number_field, number_in, row, text_field, text_in
from tui.widgets.text import plain

AS_GIVEN = ("as in the scenario", "")


class PracticeSetup(BaseScreen):
    GUIDE = """\
Pick a scenario and press Enter. Tab reaches the other settings, which are all optional.

Each game draws new hidden values for both sides; the same seed gives the same game.
The turn limit counts both sides' turns together."""

    def compose(self) -> ComposeResult:
        self._games = {name: scenario.load(name) for name in scenario.BUNDLED}
        yield Static("Practise: pick a scenario and press Enter", classes="title")
        with VerticalScroll(classes="form", can_focus=False):
            options = (
                Option(
                    plain(f"{game.title:<19}", "bold")
                    + plain(", ".join(i.name for i in game.issues)),
                    name,
                )
                for name, game in self._games.items()
            )
            yield OptionList(*options)
            yield row("Or your own file", text_field("file", hint="path to a .toml scenario"))
            yield row("You are", choice_field("role", [("first side", "0"), ("second side", "1")]))
            bots = ((f"{name}: {style.about}", name) for name, style in STYLES.items())
            yield row(
                "Bot",
                choice_field(
                    "bot",
                    [
                        *bots,
                        ("surprise me", SURPRISE),
                        ("student: a language model; campsite only", STUDENT),
                    ],
                    DEFAULT_STYLE,
                ),
            )
            yield row("Difficulty", choice_field("level", ((n, n) for n in LEVELS), "normal"))
            yield row(
                "Hints",
                choice_field("hints", [("on", "yes"), ("off: prepare, then play unaided", "")]),
            )
            yield row("Turn limit", number_field("turns", hint="as in the scenario; 0 for none"))
            losses = (
                number_field(f"loss{n}", hint=f"% for {who}")
                for n, who in enumerate(("you", "them"))
            )
            yield row("Loss per round", *losses)
            yield row(
                "Their values",
                choice_field("public_values", [AS_GIVEN, ("hidden", "no"), ("shown", "yes")]),
            )
            yield row(
                "Messages", choice_field("messages", [AS_GIVEN, ("on", "yes"), ("off", "no")])
            )
            yield row("Seed", number_field("seed", hint="random"))
            yield Button("Start", "primary", compact=True)
        yield Footer()

    def on_mount(self) -> None:
        self._name_roles(scenario.BUNDLED[0])

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._name_roles(event.option.id or "")

    def _name_roles(self, name: str) -> None:
        role: Select[str] = self.query_one("#role", Select)
        chosen = role.value
        sides = self._games[name].sides
        role.set_options((f"the {side.role}", str(seat)) for seat, side in enumerate(sides))
        # The label is redrawn only when the value changes.
        role.value = "1" if chosen == "0" else "0"
        role.value = chosen

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.start(self._begin, event.option.id, latest=True)

    def on_input_submitted(self, _: Input.Submitted) -> None:
        self.on_button_pressed()

    def on_button_pressed(self) -> None:
        highlighted = scenario.BUNDLED[
            self.query_one(".form > OptionList", OptionList).highlighted or 0
        ]
        self.start(self._begin, text_in(self, "file") or highlighted, latest=True)

    async def _begin(self, name: str) -> None:
        services, role, seed = (
            self.parley.services,
            text_in(self, "role"),
            number_in(self, "seed", "Seed"),
        )
        style, level, hints = (text_in(self, key) for key in ("bot", "level", "hints"))
        bot = Opponent(style, level, any_seed() if seed is None else int(seed), bool(hints))
        rules = self._rules(role)
        session = await self.parley.engine(
            lambda: practice.start(services.store, services.models, name, bot, role, rules)
        )
        self.parley.open_session(session.info.id, replace=True)

    def _rules(self, role: str) -> dict[str, Any]:
        rules: dict[str, Any] = {
            key: text_in(self, key) == "yes"
            for key in ("public_values", "messages")
            if text_in(self, key)
        }
        if (turns := number_in(self, "turns", "Turn limit")) is not None:
            rules["max_turns"] = turns or None
        losses = [number_in(self, f"loss{n}", "Loss per round") for n in (0, 1)]
        if losses != [None, None]:
            rules["discount"] = [1 - (loss or 0) / 100 for loss in losses][
                :: 1 if role == "0" else -1
            ]
        return rules
