"""Sets a move term by term: to make an offer, or to correct a reading."""

from textual.app import ComposeResult
from textual.widgets import Input, Select, Static

from engine.errors import InputError
from engine.game import Negotiation, Offer, Turn, validate
from engine.view import View
from engine.wording import amount, share_of
from tui.dialogs.form import FormDialog
from tui.safe import one_line
from tui.widgets.form import choice_field, number_field, number_in, row, text_in
from tui.widgets.text import muted

ACTS = [
    ("an offer", "offer"),
    ("acceptance", "accept"),
    ("refusal", "reject"),
    ("walking away", "quit"),
]


class MoveDialog(FormDialog[Turn]):
    AUTO_FOCUS = "#issue0"

    def __init__(self, heading: str, view: View, turn: Turn, act: str, offer: Offer) -> None:
        super().__init__()
        self.heading = heading
        self._initial: dict[Input, str] = {}
        self._view, self._turn, self._act, self._offer = view, turn, act, offer

    def fields(self) -> ComposeResult:
        if self._turn.text:
            yield Static(muted(f"\u201c{one_line(self._turn.text, 160)}\u201d"), classes="quote")
        acts = ACTS + [("only talk", "talk")] * bool(self._turn.text)
        yield row("This is", choice_field("act", acts, self._act))
        for index, issue in enumerate(self._view.terms.issues):
            key, value = f"issue{index}", self._offer.get(issue.name)
            if issue.options:
                options = [("not stated", ""), *((option, option) for option in issue.options)]
                yield row(issue.name, choice_field(key, options, str(value or "")))
                continue
            shared = issue.kind == "share"
            if value is not None:
                value = share_of(issue, value, self._view.seat) if shared else float(value)
            hint = " to ".join(amount(issue, end) for end in issue.bounds or ())
            yield row(f"{issue.name}{' for you' * shared}", number_field(key, value, hint))

    def on_mount(self) -> None:
        self._initial = {field: field.value for field in self.query(Input)}

    def on_input_changed(self, event: Input.Changed) -> None:
        # Someone who types a figure means an offer.
        if event.value != self._initial.get(event.input, event.value):
            self.query_one("#act", Select).value = "offer"

    def result(self) -> Turn:
        act = text_in(self, "act")
        offer = self._terms() if act == "offer" else None
        if offer == {}:
            raise InputError("An offer needs at least one term.")
        move = {"act": None if act == "talk" else act, "offer": offer, "talk": act == "talk"}
        game = {"issues": self._view.terms.issues, "turns": [self._turn.model_dump() | move]}
        return validate(Negotiation, game, "").turns[0]

    def _terms(self) -> Offer:
        offer: Offer = {}
        for index, issue in enumerate(self._view.terms.issues):
            key = f"issue{index}"
            value = (
                text_in(self, key) or None if issue.options else number_in(self, key, issue.name)
            )
            if isinstance(value, float) and issue.total:
                if not 0 <= value <= issue.total:
                    raise InputError(
                        f"{issue.name}: there is only {amount(issue, issue.total)} to share"
                    )
                value = share_of(issue, value, self._view.seat)
            if value is not None:
                offer[issue.name] = value
        return offer
