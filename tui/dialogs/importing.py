"""Imports a file. The window stays open until that has worked."""

from collections.abc import Awaitable, Callable

from textual import work
from textual.app import ComposeResult

from engine import scenario
from engine.errors import ParleyError
from profiles.importing import ChatOptions
from tui.dialogs.form import FormDialog
from tui.widgets.form import choice_field, row, text_field, text_in


class ImportDialog(FormDialog[list[str]]):
    heading = "Import a chat, e-mails, a spreadsheet or a corpus"

    def __init__(self, run: Callable[[str, ChatOptions], Awaitable[list[str]]]) -> None:
        super().__init__()
        self._run = run

    def fields(self) -> ComposeResult:
        yield row("File or folder", text_field("path"))
        yield row("It is about", choice_field("template", scenario.templates()))
        yield row("My name in it", text_field("me", hint="for a chat"))
        yield row("Group", text_field("group", hint="optional; the same word for rival talks"))

    def submit(self) -> None:
        self._import()

    @work(exclusive=True)
    async def _import(self) -> None:
        name, role = text_in(self, "template").split()
        options = ChatOptions(name, text_in(self, "me"), role, text_in(self, "group"))
        self.say("Importing…")
        try:
            self.dismiss(await self._run(text_in(self, "path").strip("'\""), options))
        except ParleyError as error:
            self.say(str(error))
