"""Sets a move term by term."""

from textual.app import ComposeResult
from textual.widgets import Input, Select

from engine.errors import InputError
from engine.game import Negotiation, Offer, Turn, validate
from engine.view import View
from engine.wording import amount, share_of
from tui.dialogs.form import FormDialog, T
from tui.widgets.form import choice_field, number_field, number_in, row, text_in

ACTS = [
    ("an offer", "offer"),
    ("acceptance", "accept"),
    ("refusal", "reject"),
    ("walking away", "quit"),
]


class OfferFields(FormDialog[T]):
    """A window with a field for each term of an offer."""

    AUTO_FOCUS = "#issue0"

    def __init__(self, heading: str, view: View, offer: Offer) -> None:
        super().__init__()
        self.heading, self.view, self._offer = heading, view, offer

    def offer_fields(self) -> ComposeResult:
        for index, issue in enumerate(self.view.terms.issues):
            key, value = f"issue{index}", self._offer.get(issue.name)
            if issue.options:
                options = [("not stated", ""), *((option, option) for option in issue.options)]
                yield row(issue.name, choice_field(key, options, str(value or "")))
                continue
            shared = issue.kind == "share"
            if value is not None:
                value = share_of(issue, value, self.view.seat) if shared else float(value)
            hint = " to ".join(amount(issue, end) for end in issue.bounds or ())
            yield row(f"{issue.name}{' for you' * shared}", number_field(key, value, hint))

    def offer(self) -> Offer:
        offer: Offer = {}
        for index, issue in enumerate(self.view.terms.issues):
            key = f"issue{index}"
            value = (
                text_in(self, key) or None if issue.options else number_in(self, key, issue.name)
            )
            if isinstance(value, float) and issue.total:
                if not 0 <= value <= issue.total:
                    raise InputError(
                        f"{issue.name}: there is only {amount(issue, issue.total)} to share"
                    )
                value = share_of(issue, value, self.view.seat)
            if value is not None:
                offer[issue.name] = value
        return offer

    def turn(self, act: str, **more: object) -> Turn:
        offer = self.offer() if act == "offer" else None
        if offer == {}:
            raise InputError("An offer needs at least one term.")
        move = {
            "act": None if act in ("talk", "read") else act,
            "offer": offer,
            "talk": act == "talk",
        }
        return validate(
            Negotiation, {"issues": self.view.terms.issues, "turns": [more | move]}, ""
        ).turns[0]

    def on_input_changed(self, event: Input.Changed) -> None:
        # Someone who types a figure means an offer.
        if event.input.has_focus and (event.input.id or "").startswith("issue") and self._edited():
            for act in self.query("#act").results(Select):
                act.value = "offer"

    def _edited(self) -> bool:
        try:
            return self.offer() != self._offer
        except InputError:
            return True


class MoveDialog(OfferFields[Turn]):
    def __init__(self, heading: str, view: View, by: int, act: str, offer: Offer) -> None:
        super().__init__(heading, view, offer)
        self._by, self._act = by, act

    def fields(self) -> ComposeResult:
        yield row("This is", choice_field("act", ACTS, self._act))
        yield from self.offer_fields()

    def result(self) -> Turn:
        return self.turn(text_in(self, "act"), by=self._by)
