"""Feedback on ACE's eight errors and three more. Each point quotes the turn and rewrites it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.review.result import Result
from engine.review.talk import Talk
from engine.session import Session
from engine.state import bidding_against_self
from engine.value import TOLERANCE
from engine.wording import difference, figure, listed, percent, spoken, summary

REASON = re.compile(
    r"\b(because|since|given|considering|due to|so (that|i|we)|as (i|we|it)|needs?|market|similar|"
    r"comparable|budget|afford|worth|condition|experience|if (you|i|we)|pick (it )?up|cash)\b",
    re.IGNORECASE,
)
COURTESY = re.compile(
    r"\b(hi|hello|hey|dear|good \w+|thanks?|greetings|interested)\b", re.IGNORECASE
)
GLOATING = re.compile(
    r"\b(a steal|a bargain|sucker|i (won|win)(?!'|\u2019)|would have (paid|taken|gone|accepted)|"
    r"more than i (expected|hoped)|great deal for me)\b",
    re.IGNORECASE,
)
ARGUMENTS = {"self-need", "other-need", "no-need", "vouch-fair", "uv-part"}
# A longer message is taken to hold some argument.
BARE_WORDS = 7
# A target that was met with less than this share of the available value was set too low.
MODEST = 0.4


class Finding(NamedTuple):
    turn: int
    comment: str
    rewrite: str
    # Whether it can be shared: nothing in it rests on my private values.
    public: bool = False


@dataclass(frozen=True)
class Point:
    kind: str
    turn: int
    quote: str
    comment: str
    rewrite: str
    public: bool


def feedback(session: Session, result: Result | None) -> list[Point]:
    """The first case of each kind of error, in the order of the talk."""
    talk, points = Talk(session, result), []
    for kind, check in CHECKS.items() if talk.mine else ():
        if found := next(check(talk), None):
            points.append(Point(kind, found.turn, talk.quote(found.turn), *found[1:]))
    return sorted(points, key=lambda point: point.turn)


def _walk_away(talk: Talk) -> Iterator[Finding]:
    planned = talk.prepared("walk_away")
    for n in talk.moves:
        if talk.known.too_low(talk.table(n)):
            yield Finding(
                n, f"That ({talk.terms(n)}) is worse for you than no deal.", talk.instead(n)
            )
        elif planned is not None and talk.short_of(planned, talk.table(n)):
            comment = f"You planned to walk away at {figure(planned)}, yet went past it ({talk.terms(n)})."
            yield Finding(n, comment, talk.instead(n))


def _target(talk: Talk) -> Iterator[Finding]:
    target, result = talk.prepared("target"), talk.result
    if target is None or not talk.offers:
        return
    first, last = talk.offers[0], talk.moves[-1]
    if talk.short_of(target, talk.table(first)):
        comment = (
            f"Your first offer ({talk.terms(first)}) was already short of your target of "
            f"{figure(target)}, so no outcome could reach it."
        )
        aim = (
            talk.proposing({talk.view.terms.names[0]: target})
            if talk.priced
            else talk.instead(first)
        )
        advised = talk.advised(first)
        yield Finding(
            first,
            comment,
            talk.instead(first) if advised and not talk.short_of(target, advised) else aim,
        )
    met = result and result.deal and not result.estimated and not talk.short_of(target, result.deal)
    if result and met and (result.share or 1) < MODEST:
        more = difference(talk.view, result.available - result.gain)
        yield Finding(
            last,
            f"You met your target of {figure(target)}, but {more} more was to be had.",
            talk.instead(last),
        )


def _ice(talk: Talk) -> Iterator[Finding]:
    n = talk.mine[0]
    words = talk.words(n)
    if (
        words
        and n in talk.offers
        and not COURTESY.search(words)
        and "small-talk" not in talk.tactics(n)
    ):
        comment = "Your first words were terms. People give more to someone who has greeted them."
        yield Finding(n, comment, f"Hello, and thanks for your time. {words}", public=True)


def _first_offer(talk: Talk) -> Iterator[Finding]:
    first, terms = next(iter(talk.their_offers), 0), talk.view.terms
    before = [n for n in talk.mine if n < first]
    # One turn for a greeting is fair; and a seller's list price is a first offer already.
    listed_price = terms.issues[0].reference and terms.directions[talk.view.seat][0] > 0
    if (
        len(before) > 1
        and not talk.states[first].offers
        and not listed_price
        and talk.advised(before[-1])
    ):
        comment = f"You left the first offer to them ({talk.terms(first)}), so the talk started from their figure."
        yield Finding(before[-1], comment, talk.instead(before[-1]))


def _opening(talk: Talk) -> Iterator[Finding]:
    for n in talk.offers[:1]:
        # Once terms have been traded one by one, the first whole offer is no opening.
        if talk.states[n].offers != len([m for m in talk.their_offers if m < n]):
            return
        bolder, planned, end = talk.advised(n), talk.prepared("opening"), talk.states[-1]
        chance = talk.session.outlook(n + 1).accept or 0
        taken = end.status == "agreed" and end.table == talk.table(n)
        if planned is not None and talk.short_of(planned, talk.table(n)):
            comment = (
                f"You planned to open at {figure(planned)}, but asked for less ({talk.terms(n)})."
            )
            yield Finding(n, comment, talk.instead(n))
        elif (
            bolder
            and talk.gain(bolder) > 1.25 * talk.gain(talk.table(n))
            and (taken or chance > 0.5)
        ):
            sign = (
                "They took your opening as it stood"
                if taken
                else f"Your opening had a {percent(chance)} chance at once"
            )
            yield Finding(
                n, f"{sign} ({talk.terms(n)}), so there was room to ask for more.", talk.instead(n)
            )


def _counteroffer(talk: Talk) -> Iterator[Finding]:
    for n in talk.offers[1:]:
        own, other = talk.trails(n)
        if not (talk.whole(own.last) and talk.whole(other.last)):
            continue
        gap = talk.gain(own.last) - talk.gain(other.last)
        step = talk.gain(own.last) - talk.gain(talk.table(n))
        before = other.last | other.recent[-2:][0]
        if (
            gap > TOLERANCE
            and 0.55 * gap < step < gap
            and step > 2 * (talk.gain(other.last) - talk.gain(before))
        ):
            comment = f"You gave up {step / gap:.0%} of the gap in one step, which invites them to wait for more."
            yield Finding(
                n, comment, talk.small_step(n) if talk.priced else talk.instead(n), talk.priced
            )


def _reason(talk: Talk) -> Iterator[Finding]:
    worded, terms = [n for n in talk.offers if talk.words(n)], talk.view.terms
    said = (n for n in talk.mine if talk.words(n) and n <= max(worded, default=-1))
    longest = BARE_WORDS + 4 * len(terms.issues)
    if not worded or any(
        REASON.search(talk.words(n))
        or ARGUMENTS & talk.tactics(n)
        or len(talk.words(n).split()) > longest
        for n in said
    ):
        return
    importance = talk.known.importance() or [0]
    top = terms.names[importance.index(max(importance))]
    own = talk.view.mine.prefs[top].reason if top in talk.view.mine.prefs else None
    blank = (
        "That is in line with (a comparable price, or its condition)."
        if talk.priced
        else f"I need {top} because (your reason)."
    )
    comment = (
        "None of your offers came with a reason. A figure with a reason is harder to wave away."
    )
    rewrite = f"{talk.words(worded[0])} {own or blank}"
    yield Finding(worded[0], comment, rewrite, len(terms.issues) == 1 and not own)


def _closing(talk: Talk) -> Iterator[Finding]:
    end = talk.states[-1]
    last = [n for n in talk.mine if talk.words(n) and talk.states[n + 1].status == "agreed"]
    if end.status != "agreed" or not last:
        return
    rewrite = f"Agreed: {spoken(talk.view.terms, end.table, talk.view.seat)}. Thank you, you negotiated well."
    words = " ".join(map(talk.words, last))
    if gloating := [n for n in last if GLOATING.search(talk.words(n))]:
        yield Finding(
            gloating[0],
            "Celebrating tells them that they lost, and sours the next deal.",
            rewrite,
            True,
        )
    # A deal that was also submitted formally has had its terms checked.
    bare = len(words.split()) <= 3 and not COURTESY.search(words) and not re.search(r"\d", words)
    if bare and last[-1] == talk.mine[-1]:
        comment = (
            "You closed without repeating the terms, the last cheap check on a misunderstanding."
        )
        yield Finding(last[-1], comment, rewrite, public=True)


def _against_self(talk: Talk) -> Iterator[Finding]:
    view = talk.view
    for n in talk.offers[1:]:
        last = talk.trails(n)[0].last
        # Writing out a deal that they have agreed to is not a bid.
        bidding = talk.states[n].status == "open" and bidding_against_self(
            talk.states[n], view.seat
        )
        if bidding and talk.whole(last) and talk.gain(talk.table(n)) < talk.gain(last) - TOLERANCE:
            was = summary(view.terms, last, view.seat)
            comment = f"You improved on your offer ({was}) though they had made no new one."
            rewrite = f"My offer is {spoken(view.terms, last, view.seat)}. What would work for you?"
            yield Finding(n, comment, rewrite, len(view.terms.issues) == 1)


def _asking(talk: Talk) -> Iterator[Finding]:
    terms, reader = talk.view.terms, talk.session.models.reader
    worded = [n for n in talk.mine if talk.words(n)]
    tops = talk.session.outlook(talk.offers[0]).top_priority if talk.offers else None
    # If they had already said what they want, there was nothing to ask.
    if not worded or not tops or max(tops.values()) > 0.55:
        return
    if not any(
        "elicit-pref" in talk.tactics(n)
        or reader.topic(terms, talk.words(n))[0] in ("priorities", "why")
        for n in worded
    ):
        rewrite = f"Before we talk terms: of {listed([*terms.names])}, which matters most to you?"
        yield Finding(
            talk.offers[0],
            "You made an offer without knowing what they value, and never asked.",
            rewrite,
            True,
        )


def _trade_off(talk: Talk) -> Iterator[Finding]:
    result = talk.result
    if not (result and result.deal and result.better_for_both and talk.moves):
        return
    more = talk.gain(result.better_for_both) - talk.gain(result.deal)
    if more > 0.04 * result.available:
        better = summary(talk.view.terms, result.better_for_both, talk.view.seat)
        comment = (
            f"Another deal was worth {difference(talk.view, more)} more to you, and "
            f"{'probably ' * result.estimated}no less to them: {better}."
        )
        yield Finding(talk.moves[-1], comment, talk.proposing(result.better_for_both))


CHECKS: dict[str, Callable[[Talk], Iterator[Finding]]] = {
    "walk-away point": _walk_away,
    "target": _target,
    "breaking the ice": _ice,
    "first offer": _first_offer,
    "ambitious opening": _opening,
    "strong counteroffers": _counteroffer,
    "giving a reason": _reason,
    "closing": _closing,
    "bidding against yourself": _against_self,
    "never asking": _asking,
    "missed trade-off": _trade_off,
}
