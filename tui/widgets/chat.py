"""The conversation, each message with its reading."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from engine.log import Entry
from engine.wording import reading
from tui import phrases
from tui.snapshot import Snapshot
from tui.widgets.text import muted, plain, stacked

# Only the latest turns are mounted, so a long session is as quick as a short one.
WINDOW = 30
LONGEST = 4000


class Bubble(Static):
    class Chosen(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self, snapshot: Snapshot, index: int) -> None:
        self.index, self.entry = index, snapshot.entries[index]
        mine = self.entry.turn.by == snapshot.view.seat
        super().__init__(_content(snapshot, self.entry), classes="mine" if mine else "theirs")

    def on_click(self) -> None:
        if not self.screen.selections:
            self.post_message(self.Chosen(self.index))


class Chat(VerticalScroll):
    BORDER_TITLE = "Chat"

    def compose(self) -> ComposeResult:
        yield Static(id="briefing")
        yield Static(id="outcome")
        yield Static(id="aside")

    async def show(self, snapshot: Snapshot, opening: str = "") -> None:
        following = self.is_vertical_scroll_end
        first = max(len(snapshot.entries) - WINDOW, 0)
        wanted = dict(enumerate(snapshot.entries[first:], first))
        bubbles = list(self.query(Bubble))
        kept = [bubble for bubble in bubbles if wanted.get(bubble.index) == bubble.entry]
        if [bubble.index for bubble in kept] != list(wanted)[: len(kept)]:
            kept = []
        lines = phrases.briefing(snapshot) + [f"({first} earlier turns are in Review.)"] * (
            first > 0
        )
        hint = [plain(opening, "bold")] if opening and not snapshot.entries else []
        self.query_one("#briefing", Static).update(stacked([*map(muted, lines), *hint]))
        outcome = self.query_one("#outcome", Static)
        outcome.update(stacked(phrases.outcome(snapshot)))
        self.query_one("#aside").display = False
        outcome.display = snapshot.state.status != "open"
        await self.remove_children([bubble for bubble in bubbles if bubble not in kept])
        await self.mount_all(
            [Bubble(snapshot, i) for i in list(wanted)[len(kept) :]], before=outcome
        )
        if following:
            self.to_end()

    def remind(self, lines: list[str]) -> None:
        self._aside("Where it stands", stacked(lines))

    def show_writing(self, text: str) -> None:
        self._aside("Being worded; not checked yet", muted(text))

    def _aside(self, title: str, content: Content) -> None:
        aside = self.query_one("#aside", Static)
        aside.update(content)
        aside.border_title, aside.display = title, bool(content.plain)
        self.to_end()

    def on_resize(self) -> None:
        if self.max_scroll_y - self.scroll_y < 6:
            self.to_end()

    def to_end(self) -> None:
        self.scroll_end(animate=False)


def _content(snapshot: Snapshot, entry: Entry) -> Content:
    turn, move = entry.turn, entry.move
    lines = [plain(snapshot.speaker(turn.by), "bold") + muted(" (your note)" * turn.note)]
    if turn.text:
        lines.append(plain(turn.text[:LONGEST] + " […]" * (len(turn.text) > LONGEST)))
    if move and (move.act or move.unsure):
        read = f"↳ {reading(snapshot.view.terms, move, snapshot.view.seat)}"
        lines.append(
            plain(f"{read}? Unsure: F2 corrects", "$text-warning") if move.unsure else muted(read)
        )
    return stacked(lines)
