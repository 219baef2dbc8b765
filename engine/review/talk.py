"""A session as a coach reads it: my turns, their words and terms, and what else I could have said."""

from engine.game import Offer, Preparation
from engine.menu import working_valuer
from engine.outcomes import rounded
from engine.review.result import Result
from engine.session import Session
from engine.state import Trail
from engine.value import TOLERANCE, Valuer
from engine.wording import summary, wording_of

# The share of the gap that a firm counteroffer gives up.
SMALL_STEP = 0.2


class Talk:
    def __init__(self, session: Session, result: Result | None) -> None:
        self.session, self.result, self.view = session, result, session.view
        view, terms = session.view, session.view.terms
        self.states = [position.state for position in session.positions]
        self.known = Valuer(terms, view.seat, view.mine)
        self.gain = working_valuer(view, session.state).gain
        self.priced = len(terms.issues) == 1 and terms.issues[0].kind == "number"
        entries = enumerate(session.entries)
        moves = [(n, e.move) for n, e in entries if e.move and not self.states[n].closed]
        self.mine = [n for n, move in moves if move.by == view.seat]
        # No feedback should rest on a doubtful reading or half an offer.
        firm = [(n, move) for n, move in moves if not move.unsure and self.whole(self.table(n))]
        self.offers, self.accepts, self.their_offers = (
            [n for n, move in firm if (move.by, move.act) == kind]
            for kind in ((view.seat, "offer"), (view.seat, "accept"), (view.other, "offer"))
        )
        self.moves = sorted(self.offers + self.accepts)

    def whole(self, offer: Offer) -> bool:
        return len(offer) == len(self.view.terms.issues)

    def table(self, turn: int) -> Offer:
        return self.states[turn + 1].table

    def trails(self, turn: int) -> tuple[Trail, Trail]:
        """My offers and theirs, before the turn."""
        trails = self.states[turn].trails
        return trails[self.view.seat], trails[self.view.other]

    def terms(self, turn: int) -> str:
        return summary(self.view.terms, self.table(turn), self.view.seat)

    def words(self, turn: int) -> str:
        return self.session.entries[turn].turn.words or ""

    def quote(self, turn: int) -> str:
        move = self.states[turn + 1].last
        formal = move and move.act and wording_of(self.view.terms, move.by, move.act, move.offer)
        return self.words(turn) or (formal.text or "" if formal else "")

    def tactics(self, turn: int) -> set[str]:
        return set(self.session.models.reader.tactics(self.view.terms, self.words(turn)))

    def prepared(self, what: str) -> float | None:
        pref = self.view.mine.prefs.get(self.view.terms.names[0])
        standing = pref.target if pref and what == "target" and self.priced else None
        planned: float | None = getattr(self.view.mine.preparation or Preparation(), what)
        return standing if planned is None else planned

    def short_of(self, planned: float, offer: Offer) -> bool:
        """A plan is a price where there is only that, and else a deal's value."""
        if self.priced:
            return self.gain(offer) < self.gain({self.view.terms.names[0]: planned}) - TOLERANCE
        return self.gain(offer) + self.view.mine.walk_away < planned - TOLERANCE

    def advised(self, turn: int) -> Offer | None:
        session = self.session
        moves = session.outlook(turn).suggestions or session.advisor.suggest(
            session.positions[turn]
        )
        return next((move.offer for move in moves if move.act == "offer"), None)

    def instead(self, turn: int) -> str:
        """The advised offer if it asks for more than this turn did; else to stand still."""
        made = self.gain(self.table(turn)) if turn in self.moves else float("-inf")
        for offer in (self.advised(turn), self.trails(turn)[0].last):
            if offer and self.whole(offer) and self.gain(offer) > made:
                return self.proposing(offer)
        return "That doesn't work for me. What else could you do?"

    def small_step(self, turn: int) -> str:
        """With one figure: my last offer, moved a little toward theirs."""
        issue = self.view.terms.issues[0]
        mine, theirs = (float(trail.last[issue.name]) for trail in self.trails(turn))
        return self.proposing(
            {issue.name: rounded(issue, float(f"{mine + SMALL_STEP * (theirs - mine):.3g}"))}
        )

    def proposing(self, offer: Offer) -> str:
        return wording_of(self.view.terms, self.view.seat, "offer", offer).text or ""
