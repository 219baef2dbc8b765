"""A session that is going on: changes, the bot's replies, and refined figures."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from engine import practice
from engine.game import Turn
from engine.phrasing import phrased
from engine.recap import recap
from tui.extras import Extras
from tui.refiner import Refiner
from tui.screens.session import SessionScreen
from tui.snapshot import Snapshot
from tui.widgets.chat import Chat
from tui.widgets.panels import SidePanel

OPENINGS = {
    True: "Type an offer in your own words and press Enter, or press F4 for a suggestion.",
    False: "Paste their message or a whole chat, or write yours; Ctrl+T switches who is writing.",
}


class LiveScreen(SessionScreen):
    def __init__(self, session_id: str) -> None:
        super().__init__(session_id)
        self._refiner: Refiner | None = None

    @property
    def practising(self) -> bool:
        return self.snapshot is not None and self.snapshot.info.bot is not None

    @property
    def refiner(self) -> Refiner:
        self._refiner = self._refiner or Refiner(self.parley.services)
        return self._refiner

    def on_mount(self) -> None:
        self.start(self._open)

    async def _open(self) -> None:
        def load() -> None:
            self.session = self.parley.services.open(self.session_id)

        await self.change(load)
        snapshot = self.current
        if not self.practising:
            lines = recap(snapshot.view, snapshot.state, snapshot.turns, date.today())
            self.query_one(Chat).remind(lines)
        await self.opened()

    async def opened(self) -> None:
        """Called once the session is on screen."""

    def redrawn(self) -> None:
        """Called whenever the session or its figures have changed."""

    async def change(self, job: Callable[[], object]) -> None:
        async with self.turn_taking:
            await self.apply(job)

    async def apply(self, job: Callable[[], object]) -> None:
        """Make a change and let the bot answer. The caller holds `turn_taking`."""
        try:
            await self.parley.engine(job)
            if turn := await self.parley.engine(practice.bot_turn, self.session):
                await self.parley.engine(self.session.add, await self._voiced(turn))
        finally:
            # Also after a failure: the session may have been reloaded.
            if hasattr(self, "session") and self.is_attached:
                snapshot = await self.parley.engine(Snapshot.of, self.session)
                await self.show(snapshot, OPENINGS[snapshot.info.bot is not None])
                if snapshot.state.status != "open":
                    self.refresh_bindings()
                self.redrawn()
                self.backend_changed()

    async def _voiced(self, turn: Turn) -> Turn:
        extras = self.parley.background.extras
        if not (extras and extras.models.phraser):
            return turn
        snapshot = await self.parley.engine(lambda: Snapshot.of(self.session, advice=False))
        await self.show(snapshot)
        bot = snapshot.info.bot
        manner = bot.tactics.manner if bot else ""
        return await self.reworded(turn, manner, for_user=False)

    async def reworded(self, turn: Turn, manner: str, *, for_user: bool) -> Turn:
        """The language model's wording if it passes. It is shown, as unchecked, while it grows."""
        snapshot, chat = self.current, self.query_one(Chat)

        def word(extras: Extras) -> Turn:
            def show(text: str) -> None:
                chat.call_later(chat.show_writing, text)

            terms, state = snapshot.view.terms, snapshot.state
            return phrased(extras.models, terms, state, turn, manner, show, for_user=for_user)

        try:
            return await self.parley.background.run(word) or turn
        finally:
            chat.call_later(chat.show_writing, "")

    def backend_changed(self) -> None:
        super().backend_changed()
        extras = self.parley.background.extras
        if self.snapshot and extras and extras.refines:
            self.start(self._refine, self.snapshot, latest=True)

    async def _refine(self, snapshot: Snapshot) -> None:
        background = self.parley.background
        found = await background.run(lambda extras: self.refiner.refine(extras, snapshot))
        if found and found.too_slow and background.extras:
            background.announce(
                background.extras.label, "TabPFN is too slow here to be live, and is off."
            )
        async with self.turn_taking:
            if found and snapshot is self.snapshot:
                await self.parley.engine(self.session.refine, snapshot.turns, found.outlook)
                self.snapshot = replace(snapshot, outlook=found.outlook, curve=found.curve)
                self.query_one(SidePanel).show(self.snapshot)
                self.redrawn()
