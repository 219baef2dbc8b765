"""The screen on which a negotiation is conducted, and the windows that it opens."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from engine import sending
from engine.comparison import comparison
from engine.errors import InputError
from engine.game import Turn
from engine.wording import counted, wording_of
from profiles.chat_import import turns_of
from profiles.formats.chat import Chat
from profiles.formats.chats import pasted_chat, read_chat
from profiles.importing import found
from tui.dialogs.ask import Ask
from tui.dialogs.beliefs import BeliefsDialog
from tui.dialogs.menu import Menu
from tui.dialogs.move import MoveDialog
from tui.dialogs.preparation import PreparationDialog
from tui.dialogs.style import StyleDialog
from tui.dialogs.terms import TermsDialog
from tui.dialogs.turn import TurnDialog
from tui.dialogs.what_if import WhatIfDialog
from tui.screens.composing import ComposingScreen
from tui.screens.report import ReportScreen
from tui.widgets.chat import Bubble
from tui.widgets.composer import Composer

# Each job's label, its key if it has one, and whether it is for practice, real talks or both.
MORE = {
    "what_if": ("Try what-if offers", "ctrl+g", None),
    "log_call": ("Log a call or a note", "ctrl+n", False),
    "terms": ("Terms, my values, rival offer and deadline", "ctrl+s", False),
    "prepare": ("Preparation sheet", "ctrl+p", True),
    "style": ("Tone of drafts, and how hard to bargain", None, None),
    "beliefs": ("My hunch, and other words for each issue", None, None),
    "compare": ("Compare with rival talks", None, False),
    "import_chat": ("Add a chat export or an e-mail file", None, False),
    "pick_turn": ("Edit an earlier turn", None, None),
    "undo": ("Undo the last change", "ctrl+b", None),
    "review": ("Review this session", "ctrl+r", None),
}


class NegotiationScreen(ComposingScreen):
    GUIDE = """\
Write as you would to a person. The line under the box shows how it reads.

Enter     send (Ctrl+J for a new line)
F2        correct, edit or delete the last message; or click any
F3        set an offer term by term, accept, or walk away
F4        draft a suggested move; again for the next
F5        next panel, on a small terminal
F8        more: what-if, calls, values, tone, undo, review
Ctrl+T    switch between their message and yours (Assist)
Ctrl+O    copy your draft (Assist)
PgUp/Dn   scroll the chat

Ranges hold the truth about 8 times in 10. Chances rest on real negotiations, on this talk so \
far, and on your earlier talks with them."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f2", "do('correct')", "Correct", key_display="F2"),
        Binding("f3", "do('edit_move')", "Offer", key_display="F3"),
        Binding("f8", "do('more')", "More", key_display="F8"),
        *(Binding(key, f"do('{job}')", show=False) for job, (_, key, _) in MORE.items() if key),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "do":
            return self.snapshot is not None and self._offered(str(parameters[0]))
        return super().check_action(action, parameters)

    def _offered(self, job: str) -> bool:
        if job in ("what_if", "review") and not self.current.hints:
            return False
        return job not in MORE or MORE[job][2] in (None, self.practising)

    async def opened(self) -> None:
        await super().opened()
        mine = [turn for turn in self.current.turns if turn.by == self.seat(False)]
        if not (self.current.hints or mine or self.current.view.mine.preparation):
            await self._prepare()

    async def _more(self) -> None:
        labels = {
            job: f"{label:<46}{(key or '').title()}"
            for job, (label, key, _) in MORE.items()
            if self._offered(job)
        }
        if job := await self.app.push_screen_wait(Menu("More", labels)):
            self.action_do(job)

    async def _edit_move(self) -> None:
        snapshot, by = self.current, self.seat(self.theirs)
        advised = [
            move.offer for move in snapshot.outlook.suggestions if move.offer and snapshot.hints
        ]
        offer = snapshot.state.table or (advised[0] if advised else {})
        heading = "Their move" if self.theirs else "Your move"
        turn = await self.app.push_screen_wait(
            MoveDialog(heading, snapshot.view, by, "offer", offer)
        )
        if turn and turn.act:
            self.pin(wording_of(snapshot.view.terms, by, turn.act, turn.offer))

    async def _what_if(self) -> None:
        dialog = WhatIfDialog(self.current, partial(self.parley.engine, self.session.preview))
        if turn := await self.app.push_screen_wait(dialog):
            self.pin_as_draft(turn)

    def _editable(self) -> list[int]:
        # A bot's moves are stated, so there is no reading to correct.
        turns = enumerate(self.current.turns)
        return [n for n, turn in turns if not self.practising or turn.by == self.seat(False)]

    def on_bubble_chosen(self, event: Bubble.Chosen) -> None:
        if event.index in self._editable():
            self.start(self._correct, event.index)

    async def _pick_turn(self) -> None:
        snapshot, turns = self.current, self.current.turns
        labels = {
            str(n): f"{n + 1}. {snapshot.speaker(turns[n].by)}: {turns[n].text or turns[n].act}"
            for n in reversed(self._editable())
        }
        if labels and (index := await self.app.push_screen_wait(Menu("Which turn?", labels))):
            await self._correct(int(index))

    async def _correct(self, index: int | None = None) -> None:
        for at in self._editable()[-1:] if index is None else [index]:
            edit = await self.app.push_screen_wait(TurnDialog(self.current, at))
            if isinstance(edit, Turn):
                await self.change(partial(sending.correct, self.session, at, edit))
            elif edit:
                await self.change(partial(self.session.remove, at))

    async def _log_call(self) -> None:
        if isinstance(
            turn := await self.app.push_screen_wait(TurnDialog(self.current, None)), Turn
        ):
            await self.change(lambda: self.session.add(turn))

    async def _undo(self) -> None:
        await self.change(self.session.undo)

    async def _terms(self) -> None:
        if changed := await self.app.push_screen_wait(
            TermsDialog(self.session.game, self.current.turns)
        ):
            await self.change(lambda: self.session.revise(*changed))

    async def _beliefs(self) -> None:
        if game := await self.app.push_screen_wait(BeliefsDialog(self.session.game)):
            await self.change(lambda: self.session.revise(game))

    async def _prepare(self) -> None:
        if game := await self.app.push_screen_wait(
            PreparationDialog(self.session.game, self.current)
        ):
            await self.change(lambda: self.session.revise(game))

    async def _style(self) -> None:
        game = self.session.game
        dialog = StyleDialog(self.parley.services.settings, game.sides[game.me].stance)
        if (stance := await self.app.push_screen_wait(dialog)) and stance != game.sides[
            game.me
        ].stance:
            await self.change(lambda: self.session.revise(game.with_side(game.me, stance=stance)))

    async def _compare(self) -> None:
        if not (rows := await self.parley.engine(comparison, self.session)):
            raise InputError(
                "Give rival talks the same group (Ctrl+S), and their offers appear here."
            )
        lines = ["The best is your alternative in each of the other talks."]
        await self.app.push_screen(
            ReportScreen(f"Offers in {self.session.game.group}", lines, table=rows)
        )

    async def _review(self) -> None:
        self.parley.review_session(self.session_id, replace=True)

    async def _import_chat(self) -> None:
        if answer := await self.app.push_screen_wait(Ask("Add a chat or an e-mail", {"File": ""})):
            path, issues = Path(answer[0].strip("'\"")).expanduser(), self.current.view.terms.issues
            await self._merge(await self.parley.engine(read_chat, path, issues))

    def on_composer_pasted(self, event: Composer.Pasted) -> None:
        self.start(self._take_paste, event.text)

    async def _take_paste(self, text: str) -> None:
        if self.snapshot is None or self.practising:
            return
        names = [side.agent for side in self.session.game.sides if side.agent]
        chat = await self.parley.engine(pasted_chat, text, names)
        if chat and await self._merge(chat):
            self.composer.put(self.composer.text.replace(text, "", 1))

    async def _merge(self, chat: Chat) -> bool:
        game, speakers = self.session.game, chat.speakers
        me, them = (game.sides[seat].agent for seat in (game.me, 1 - game.me))
        if me is None or (me not in speakers and len(speakers) > 1):
            labels = {name: name for name in speakers} | {"\n": "None of them"}
            me = await self.app.push_screen_wait(Menu("Which speaker is you?", labels))
            if me is None:
                return False
        named = game.with_side(
            1 - game.me, agent=them or next((s for s in speakers if s != me), None)
        )
        named = named.with_side(game.me, agent=me) if me in speakers else named
        turns, added = turns_of(chat.lines, me, game.me), list[int]()

        def merge() -> None:
            if named != game:
                self.session.revise(named)
            added.append(self.session.merge(turns))

        await self.change(merge)
        self.parley.tell(
            " ".join([found(chat), f"Added {counted(added[0], 'new message')}.", *chat.notes])
        )
        if self.theirs:
            self.action_switch_speaker()
        return True
