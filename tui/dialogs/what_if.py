"""Tries offers against the acceptance curve, before any is written."""

from collections.abc import Awaitable, Callable

from textual import work
from textual.app import ComposeResult
from textual.widgets import Static

from engine.errors import InputError
from engine.game import Turn
from engine.session import Preview
from engine.wording import compact, percent, wording_of
from tui import phrases
from tui.dialogs.move import OfferFields
from tui.snapshot import Snapshot
from tui.widgets.text import bar, muted, plain, stacked


class WhatIfDialog(OfferFields[Turn]):
    def __init__(self, snapshot: Snapshot, weigh: Callable[[Turn], Awaitable[Preview]]) -> None:
        advised = (move.offer for move in snapshot.outlook.suggestions if move.offer)
        super().__init__(
            "What if I offered… (Enter drafts it)",
            snapshot.view,
            next(advised, snapshot.state.table),
        )
        self._curve, self._weigh = snapshot.curve, weigh

    def fields(self) -> ComposeResult:
        yield from self.offer_fields()
        yield Static(id="chance", classes="heading")
        curve = self._curve[:: 1 if len(self.view.terms.issues) == 1 else 2]
        yield Static(
            stacked(
                bar(chance, 10)
                + muted(f" {percent(chance):>4}  {compact(self.view.terms, offer, self.view.seat)}")
                for offer, chance in curve
            ),
            id="curve",
        )

    def on_input_changed(self, _: object = None) -> None:
        self._show_chance()

    def on_select_changed(self) -> None:
        self.on_input_changed()

    @work(exclusive=True)
    async def _show_chance(self) -> None:
        try:
            preview = await self._weigh(self.result())
            chance = percent(preview.outlook.accept or 0)
            line = f"They accept: {chance} · {phrases.worth(self.view, preview.value)}"
        except InputError as error:
            line = str(error)
        self.query_one("#chance", Static).update(plain(line))

    def result(self) -> Turn:
        offer = self.turn("offer", by=self.view.seat).offer
        return wording_of(self.view.terms, self.view.seat, "offer", offer)
