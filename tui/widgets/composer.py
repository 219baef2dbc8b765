"""The box in which a message is written."""

from textual import events
from textual.message import Message
from textual.widgets import TextArea

from tui.safe import harmless


class Composer(TextArea):
    """Enter sends. A paste keeps its lines and sends nothing."""

    class Submitted(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    class Pasted(Message):
        """After a paste, which may be a whole chat."""

        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(self) -> None:
        super().__init__(highlight_cursor_line=False)

    def on_key(self, event: events.Key) -> None:
        if event.key not in ("enter", "shift+enter", "ctrl+j"):
            return
        event.stop()
        event.prevent_default()
        if event.key != "enter":
            self.insert("\n")
        elif self.text.strip():
            # Cleared here and now, so that the next keys start the next message.
            self.post_message(self.Submitted(self.text.strip()))
            self.clear()

    def on_paste(self, event: events.Paste) -> None:
        event.text = harmless(event.text)
        event.stop()
        self.call_later(self.post_message, self.Pasted(event.text))

    def put(self, text: str) -> None:
        """Replace the draft; undo brings the old one back."""
        self.replace(harmless(text), (0, 0), self.document.end)
        self.move_cursor(self.document.end)
