"""Drives the real app under Textual's pilot."""

from contextlib import asynccontextmanager

from textual import events
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Select, TextArea

from engine.session import Session
from profiles import finding
from tui.app import ParleyApp
from tui.wiring import Services


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        """Wait until all work is done, or is waiting for an answer in a dialog."""
        quiet = 0
        while quiet < 2:
            await self.app.engine(lambda: None)
            await self.pilot.pause()
            asking = isinstance(self.app.screen, ModalScreen)
            waited = (w for w in self.app.workers if not asking or w.node is self.app.screen)
            quiet = 0 if any(not worker.is_finished for worker in waited) else quiet + 1

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def send(self, text):
        await self.paste(text)
        await self.press("enter")

    async def fill(self, **fields):
        for key, value in fields.items():
            field = self.app.screen.query_one(f"#{key}")
            assert isinstance(field, Input | Select | TextArea) and field.display
            field.focus()
            await self.pilot.pause()
            setattr(field, "text" if isinstance(field, TextArea) else "value", value)
        await self.settle()

    async def pick(self, label):
        options = self.app.screen.query_one(OptionList)
        options.highlighted = next(
            n for n, o in enumerate(options.options) if label in str(o.prompt)
        )
        await self.press("enter")

    async def menu(self, label):
        await self.press("f8")
        await self.pick(label)

    async def click(self, selector):
        widget = self.app.screen.query(selector).last()
        widget.scroll_visible(animate=False, immediate=True)
        await self.settle()
        assert await self.pilot.click(widget)
        await self.settle()

    @property
    def text(self):
        """What is on the screen."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def shown(self, selector):
        return "\n".join(str(widget.render()) for widget in self.app.screen.query(selector))

    @property
    def notices(self):
        return [notice.message for notice in self.app._notifications]


def stored(store, models):
    """The session that changed last."""
    return Session(store, models, finding.sessions(store)[0].id)


@asynccontextmanager
async def running(session=None, size=(120, 36), choice=None):
    async with ParleyApp(Services(choice=choice), session).run_test(size=size) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver
