"""Drives the real app under Textual's pilot."""

from contextlib import asynccontextmanager

from textual import events
from textual.screen import ModalScreen
from textual.widgets import Input, Select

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
            busy = any(not worker.is_finished for worker in self.app.workers)
            quiet = quiet + 1 if not busy or isinstance(self.app.screen, ModalScreen) else 0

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
            assert isinstance(field, Input | Select)
            field.value = value
            await self.settle()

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


@asynccontextmanager
async def running(session=None, size=(120, 36)):
    async with ParleyApp(Services(), session).run_test(size=size) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver
