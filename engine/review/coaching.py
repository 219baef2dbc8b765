"""Feedback on ACE's eight errors and three more. Each point quotes the turn and rewrites it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from engine.game import Offer, Preparation, Turn
from engine.menu import working_valuer
from engine.review.result import Result
from engine.session import Session
from engine.state import bidding_against_self
from engine.value import TOLERANCE, Valuer
from engine.wording import difference, figure, percent, spoken, summary, wording_of

REASON = re.compile(
    r"\b(because|since|given|considering|due to|so (that|i|we)|as (i|we|it)|needs?|market|similar|"
    r"comparable|budget|afford|worth|condition|experience|if (you|i|we)|pick (it )?up|cash)\b",
    re.IGNORECASE,
)
COURTESY = re.compile(
    r"\b(hi|hello|hey|dear|good (morning|afternoon|evening)|thanks?|greetings)\b", re.I
)
GLOATING = re.compile(
    r"\b(steal|bargain|sucker|i (won|win)|would have (paid|taken|gone|accepted)|"
    r"more than i (expected|hoped)|great deal for me)\b",
    re.IGNORECASE,
)
ARGUMENTS = {"self-need", "other-need", "no-need", "vouch-fair", "uv-part"}
BARE_WORDS = 14
# A target that was met with less than this share of the available value was set too low.
MODEST = 0.4


@dataclass(frozen=True)
class Point:
    kind: str
    turn: int
    quote: str
    comment: str
    rewrite: str


class Coach:
    def __init__(self, session: Session, result: Result | None) -> None:
        self._session, self._result, self._view = session, result, session.view
        self._states = [position.state for position in session.positions]
        self._known = Valuer(self._view.terms, self._view.seat, self._view.mine)
        self._gain = working_valuer(self._view, session.state).gain
        self._plan = self._view.mine.preparation
        moves = [
            (n, e.move)
            for n, e in enumerate(session.entries)
            if e.move and not self._states[n].closed
        ]
        self._mine = [n for n, move in moves if move.by == self._view.seat]
        sure = [(n, move) for n, move in moves if not move.unsure]
        whole = [
            (n, move) for n, move in sure if len(self._table(n)) == len(self._view.terms.issues)
        ]
        self._offers, self._theirs = (
            [n for n, move in whole if (move.by, move.act) == (seat, "offer")]
            for seat in (self._view.seat, self._view.other)
        )
        self._accepts = [
            n for n, move in whole if (move.by, move.act) == (self._view.seat, "accept")
        ]

    def points(self) -> list[Point]:
        """The first case of each kind of error, in the order of the talk."""
        checks = (
            self._walk_away, self._target, self._ice, self._first_offer, self._opening,
            self._counteroffer, self._reason, self._closing, self._against_self, self._asking,
            self._trade_off,
        )  # fmt: skip
        found = (next(check(), None) for check in checks) if self._mine else ()
        return sorted(filter(None, found), key=lambda point: point.turn)

    def _walk_away(self) -> Iterator[Point]:
        planned = self._prepared("walk_away")
        for n in sorted(self._offers + self._accepts):
            if self._known.too_low(self._table(n)):
                comment = f"That ({self._terms(n)}) is worse for you than no deal."
                yield self._point("walk-away point", n, comment, self._instead(n))
            elif planned is not None and self._short_of(planned, self._table(n)):
                comment = (
                    f"You planned to walk away at {figure(planned)}, yet went to {self._terms(n)}."
                )
                yield self._point("walk-away point", n, comment, self._instead(n))

    def _target(self) -> Iterator[Point]:
        target, result = self._prepared("target"), self._result
        if target is None or not self._offers:
            return
        first = self._offers[0]
        if self._short_of(target, self._table(first)):
            comment = (
                f"Your first offer ({self._terms(first)}) was already short of your target of "
                f"{figure(target)}, so no outcome could reach it."
            )
            yield self._point("target", first, comment, self._instead(first))
        elif result and result.deal and not result.estimated and (result.share or 1) < MODEST:
            more, last = difference(self._view, result.available - result.gain), self._last_move
            comment = f"You met your target of {figure(target)}, but {more} more was to be had."
            if not self._short_of(target, result.deal):
                yield self._point("target", last, comment, self._instead(last))

    def _ice(self) -> Iterator[Point]:
        n = self._mine[0]
        words = self._words(n)
        if (
            words
            and n in self._offers
            and not COURTESY.search(words)
            and "small-talk" not in self._tactics(n)
        ):
            comment = "Your first words were terms. People give more to someone who has greeted them."
            yield self._point(
                "breaking the ice", n, comment, f"Hello, and thanks for your time. {words}"
            )

    def _first_offer(self) -> Iterator[Point]:
        first = self._theirs[0] if self._theirs else 0
        before = [n for n in self._mine if n < first]
        # One turn for a greeting is fair; and a seller's list price is a first offer already.
        listed = (
            self._view.terms.issues[0].reference
            and self._view.terms.directions[self._view.seat][0] > 0
        )
        if (
            len(before) > 1
            and not self._states[first].offers
            and not listed
            and self._advised(before[-1])
        ):
            comment = f"You left the first offer to them ({self._terms(first)}), and it anchored the talk."
            yield self._point("first offer", before[-1], comment, self._instead(before[-1]))

    def _opening(self) -> Iterator[Point]:
        for n in self._offers[:1]:
            bolder, planned = self._advised(n), self._prepared("opening")
            chance = self._session.outlook(n + 1).accept or 0
            taken = self._states[-1].status == "agreed" and self._states[-1].table == self._table(n)
            if planned is not None and self._short_of(planned, self._table(n)):
                comment = (
                    f"You planned to open at {figure(planned)}, but opened at {self._terms(n)}."
                )
                yield self._point("ambitious opening", n, comment, self._instead(n))
            elif (
                bolder
                and self._gain(bolder) > 1.25 * self._gain(self._table(n))
                and (taken or chance > 0.5)
            ):
                sign = (
                    "They took it as it stood"
                    if taken
                    else f"It had a {percent(chance)} chance at once"
                )
                comment = (
                    f"You opened at {self._terms(n)}. {sign}, so there was room to ask for more."
                )
                yield self._point("ambitious opening", n, comment, self._instead(n))

    def _counteroffer(self) -> Iterator[Point]:
        for n in self._offers[1:]:
            own, other = (
                self._states[n].trails[seat] for seat in (self._view.seat, self._view.other)
            )
            if len(other.last) < len(self._table(n)) or len(own.last) < len(self._table(n)):
                continue
            gap = self._gain(own.last) - self._gain(other.last)
            step = self._gain(own.last) - self._gain(self._table(n))
            moved = (
                self._gain(other.last) - self._gain(other.recent[-2:][0]) if other.count > 1 else 0
            )
            if gap > TOLERANCE and 0.55 * gap < step < gap and step > 2 * moved:
                comment = f"You gave up {step / gap:.0%} of the gap in one step, which invites them to wait for more."
                yield self._point("strong counteroffers", n, comment, self._instead(n))

    def _reason(self) -> Iterator[Point]:
        worded = [n for n in self._offers if self._words(n)]
        said = [n for n in self._mine if self._words(n) and worded and n <= worded[-1]]
        argued = any(
            REASON.search(self._words(n))
            or ARGUMENTS & self._tactics(n)
            or len(self._words(n).split()) > BARE_WORDS + 4 * (len(self._view.terms.issues) - 1)
            for n in said
        )
        if worded and not argued:
            prefs, importance = self._view.mine.prefs, self._known.importance() or [0]
            top = self._view.terms.names[importance.index(max(importance))]
            why = (
                top in prefs and prefs[top].reason
            ) or f"Here is why {top} matters to me: (your reason)."
            comment = "None of your offers came with a reason. A figure with a reason is harder to wave away."
            yield self._point(
                "giving a reason", worded[0], comment, f"{why} {self._words(worded[0])}"
            )

    def _closing(self) -> Iterator[Point]:
        end = self._states[-1]
        last = [n for n in self._mine if self._words(n) and self._states[n + 1].status == "agreed"]
        if end.status != "agreed" or not last:
            return
        rewrite = f"Agreed: {spoken(self._view.terms, end.table, self._view.seat)}. Thank you, you negotiated well."
        words = " ".join(map(self._words, last))
        if GLOATING.search(words):
            comment = "Celebrating tells them that they lost, and sours the next deal."
            yield self._point("closing", last[-1], comment, rewrite)
        elif len(words.split()) <= 3 and not COURTESY.search(words) and not re.search(r"\d", words):
            comment = "You closed without repeating the terms, the last cheap check on a misunderstanding."
            yield self._point("closing", last[-1], comment, rewrite)

    def _against_self(self) -> Iterator[Point]:
        for n in self._offers[1:]:
            state = self._states[n]
            last = state.trails[self._view.seat].last
            if len(last) < len(self._table(n)) or not bidding_against_self(state, self._view.seat):
                continue
            if self._gain(self._table(n)) < self._gain(last) - TOLERANCE:
                was = summary(self._view.terms, last, self._view.seat)
                comment = (
                    f"You went from {was} to {self._terms(n)} though they had made no new offer."
                )
                rewrite = f"My offer is {spoken(self._view.terms, last, self._view.seat)}. What would work for you?"
                yield self._point("bidding against yourself", n, comment, rewrite)

    def _asking(self) -> Iterator[Point]:
        terms, reader = self._view.terms, self._session.models.reader
        worded = [n for n in self._mine if self._words(n)]
        tops = self._session.outlook(self._offers[0]).top_priority if self._offers else None
        # If they had already said what they want, there was nothing to ask.
        if not worded or not tops or max(tops.values()) > 0.6:
            return
        if not any(
            "elicit-pref" in self._tactics(n)
            or reader.topic(terms, self._words(n))[0] in ("priorities", "why")
            for n in worded
        ):
            comment = "You made an offer without knowing what they value, and never asked."
            rewrite = (
                f"Before we talk terms: which matters most to you, {' or '.join(terms.names[:3])}?"
            )
            yield self._point("never asking", self._offers[0], comment, rewrite)

    def _trade_off(self) -> Iterator[Point]:
        result = self._result
        if not (result and result.deal and result.better_for_both and self._offers + self._accepts):
            return
        more = self._gain(result.better_for_both) - self._gain(result.deal)
        if more > 0.04 * result.available:
            better = summary(self._view.terms, result.better_for_both, self._view.seat)
            hedge = "probably " * result.estimated
            comment = f"This was worth {difference(self._view, more)} more to you, and {hedge}no less to them: {better}."
            yield self._point(
                "missed trade-off", self._last_move, comment, self._proposing(result.better_for_both)
            )

    def _point(self, kind: str, turn: int, comment: str, rewrite: str) -> Point:
        move = self._session.entries[turn].move
        assert move
        formal = move.act and wording_of(self._view.terms, move.by, move.act, move.offer).text
        return Point(kind, turn, self._words(turn) or formal or "", comment, rewrite)

    def _table(self, turn: int) -> Offer:
        return self._states[turn + 1].table

    def _terms(self, turn: int) -> str:
        return summary(self._view.terms, self._table(turn), self._view.seat)

    def _words(self, turn: int) -> str:
        return self._session.entries[turn].turn.words or ""

    def _tactics(self, turn: int) -> set[str]:
        return set(self._session.models.reader.tactics(self._view.terms, self._words(turn)))

    def _prepared(self, what: str) -> float | None:
        pref = self._view.mine.prefs.get(self._view.terms.names[0])
        standing = pref.target if pref and what == "target" and self._priced else None
        planned: float | None = getattr(self._plan or Preparation(), what)
        return standing if planned is None else planned

    @property
    def _last_move(self) -> int:
        return max(self._offers + self._accepts)

    @cached_property
    def _priced(self) -> bool:
        issues = self._view.terms.issues
        return len(issues) == 1 and issues[0].kind == "number"

    def _short_of(self, planned: float, offer: Offer) -> bool:
        """A plan is a price where there is only that, and else a deal's value."""
        if self._priced:
            return self._gain(offer) < self._gain({self._view.terms.names[0]: planned}) - TOLERANCE
        return self._gain(offer) + self._view.mine.walk_away < planned - TOLERANCE

    def _advised(self, turn: int) -> Offer | None:
        moves = self._session.outlook(turn).suggestions or self._session.advisor.suggest(
            self._session.positions[turn]
        )
        return next((move.offer for move in moves if move.act == "offer"), None)

    def _instead(self, turn: int) -> str:
        """The advised offer if it asks for more than this turn did; else to stand still."""
        advised, last = self._advised(turn), self._states[turn].trails[self._view.seat].last
        made = (
            self._gain(self._table(turn)) if turn in self._offers + self._accepts else float("-inf")
        )
        for offer in (advised, last):
            if offer and self._gain(offer) > made:
                return self._proposing(offer)
        return "That doesn't work for me. What else could you do?"

    def _proposing(self, offer: Offer) -> str:
        turn: Turn = wording_of(self._view.terms, self._view.seat, "offer", offer)
        return turn.text or ""
