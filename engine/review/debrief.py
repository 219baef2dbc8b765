"""A session's debrief, as sections of plain text that any format can set."""

from dataclasses import dataclass, field

from engine.checks import checks_of
from engine.game import Turn
from engine.review.audit import Verdict, verdicts
from engine.review.charts import Chart, charts_of
from engine.review.coaching import Point, feedback
from engine.review.result import Result, result_of
from engine.session import Session
from engine.view import View
from engine.wording import counted, difference, percent, reading, summary, values

COSTLIEST = 3


@dataclass(frozen=True)
class Line:
    speaker: str
    mine: bool
    at: str | None
    text: str
    reading: str
    tactics: list[str]


@dataclass(frozen=True)
class Debrief:
    title: str
    sections: dict[str, list[str]] = field(default_factory=dict)
    points: list[Point] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    transcript: list[Line] = field(default_factory=list)


def debrief_of(session: Session, *, private: bool) -> Debrief:
    view, result = session.view, result_of(session)
    sections = {"Outcome": _outcome(session, result if private else None)}
    if private:
        sections["Your values"] = values(view.terms, view.mine) + _plan(view)
        if result and not result.estimated:
            sections["Their values"] = values(view.terms, session.game.sides[view.other])
        judged = verdicts(session)
        costly = sorted((v for v in judged if v.cost), key=lambda v: -v.cost)[:COSTLIEST]
        sections["Turns that cost most"] = [
            f"Turn {v.turn + 1}: {describe(view, v)}" for v in costly
        ] or ["None of your moves was clearly worse than the best one then."] * bool(judged)
        sections["Belief or move"] = _causes(judged)
    sections["How the forecasts held up"] = _forecasts(session)
    if not private:
        sections["Left out"] = [
            "Private values, and the findings that rest on them (see --private)."
        ]
    points = [p for p in feedback(session, result) if private or p.public]
    return Debrief(
        " · ".join(filter(None, (session.info.title, session.info.counterpart))),
        {heading: lines for heading, lines in sections.items() if lines},
        points,
        charts_of(session, result, private=private),
        transcript_of(session, private=private),
    )


def describe(view: View, verdict: Verdict) -> str:
    if not (better := verdict.better):
        return f"{verdict.diagnosis}."
    move = {"offer": "offering", "accept": "accepting"}.get(better.act, "walking away")
    terms = f" ({summary(view.terms, better.offer, view.seat)})" if better.offer else ""
    return f"{verdict.diagnosis}; {move}{terms} was expected to gain {difference(view, verdict.cost)} more."


def stated_belief(turn: Turn) -> str:
    chances = ", ".join(f"{name} {percent(chance)}" for name, chance in (turn.belief or {}).items())
    return chances and f"It believed your top priority was: {chances}"


def transcript_of(session: Session, *, private: bool) -> list[Line]:
    view, lines = session.view, []
    for entry in session.entries:
        turn, mine = entry.turn, entry.turn.by == view.seat
        text = (turn.text or "") if private or not turn.note else "(note)"
        read = reading(view.terms, entry.move, view.seat) if entry.move and entry.move.act else ""
        read = " · ".join(filter(None, (read, stated_belief(turn))))
        tactics = session.models.reader.tactics(view.terms, turn.words) if turn.words else []
        lines.append(Line(view.name_of(turn.by), mine, turn.at, text, read, tactics))
    return lines


def _outcome(session: Session, result: Result | None) -> list[str]:
    view, state, bot = session.view, session.state, session.info.bot
    deal = session.game.deal or (state.table if state.status == "agreed" else None)
    ending = "Still open" if state.status == "open" else "No deal"
    lines = [f"Deal: {summary(view.terms, deal, view.seat)}" if deal else ending]
    lines[0] += f", after {counted(state.turns, 'turn')}."
    if bot and bot.true_style != bot.style and state.status != "open":
        lines.append(f"The mystery bot was the {bot.true_style}.")
    if result is None or (state.status == "open" and not deal):
        return lines
    guess = " (an estimate, as their values are inferred)" * result.estimated
    if result.gain < 0:
        lines.append(f"That is {difference(view, -result.gain)} worse for you than no deal.")
    if result.share is None:
        lines.append(f"No deal would have suited you both{guess}.")
    else:
        left = difference(view, result.available - result.gain)
        lines.append(
            f"You got {result.share:.0%} of the value available to you, and left {left} on the table{guess}."
        )
    if result.better_for_both:
        lines.append(f"Better for both: {summary(view.terms, result.better_for_both, view.seat)}.")
    return lines


def _plan(view: View) -> list[str]:
    planned = view.mine.preparation.model_dump(exclude_none=True) if view.mine.preparation else {}
    return [f"planned {what.replace('_', '-')}: {figure:,g}" for what, figure in planned.items()]


def _causes(judged: list[Verdict]) -> list[str]:
    kinds: dict[str, list[str]] = {}
    for verdict in judged:
        if verdict.belief_right is not None:
            kinds.setdefault(verdict.diagnosis, []).append(str(verdict.turn + 1))
    return [f"{kind.capitalize()}: turn {', '.join(turns)}." for kind, turns in kinds.items()]


def _forecasts(session: Session) -> list[str]:
    outlooks = [
        e.outlook or session.advisor.outlook(p)
        for e, p in zip(session.entries, session.positions[1:], strict=True)
    ]
    checks = checks_of(session.view.other, [e.move for e in session.entries if e.move], outlooks)
    lines = []
    if answers := checks.answers:
        expected, taken = sum(chance for _, chance, _ in answers), sum(did for *_, did in answers)
        lines.append(
            f"They accepted {taken} of {counted(len(answers), 'offer')} that they answered; "
            f"{expected:.1f} was forecast."
        )
        turn, chance, did = max(answers, key=lambda answer: abs(answer[1] - answer[2]))
        if abs(chance - did) > 0.5:
            lines.append(
                f"The surprise was turn {turn + 1}: they {'accepted' if did else 'refused'} at {percent(chance)}."
            )
    if ranges := checks.ranges:
        lines.append(
            f"The 80% range held {sum(held for _, held in ranges)} of {counted(len(ranges), 'figure')} they offered."
        )
    return lines
