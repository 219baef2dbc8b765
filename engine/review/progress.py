"""How practice is going."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import mean

from engine.review.charts import Chart, Series
from engine.review.coaching import feedback
from engine.review.result import result_of
from engine.session import Session
from engine.wording import counted

# The game in which each error is hardest to avoid.
DRILLS = {
    "walk-away point": "used-car against the bluffer",
    "target": "used-car against the conceder",
    "breaking the ice": "campsite against the fair-minded bot",
    "first offer": "price-haggle against the conceder",
    "ambitious opening": "price-haggle against the conceder",
    "strong counteroffers": "used-car against tit-for-tat",
    "giving a reason": "campsite against the fair-minded bot",
    "closing": "job-offer against the conceder",
    "bidding against yourself": "used-car against the hardliner",
    "never asking": "campsite against the fair-minded bot",
    "missed trade-off": "job-offer against tit-for-tat",
}
LATELY = 5


@dataclass(frozen=True)
class Progress:
    lines: list[str]
    chart: Chart | None = None


def progress_of(finished: Iterable[Session]) -> Progress:
    """`finished` are practice games, oldest first."""
    shares, deals, errors = list[float](), list[bool](), Counter[str]()
    by_game = defaultdict(list)
    for session in finished:
        result = result_of(session)
        deals.append(session.state.status == "agreed")
        errors.update(point.kind for point in feedback(session, result))
        if result and result.share is not None:
            shares.append(result.share)
            by_game[session.info.title].append(result.share)
    if not deals:
        return Progress(["Finish a practice game, and your progress appears here."])
    lines = [f"Deals: {sum(deals)} of {counted(len(deals), 'game')} ({mean(deals):.0%})."]
    if shares:
        lines.append(f"Your share of the available value: {mean(shares):.0%}.")
        lines += [
            f"  {title}: {mean(own):.0%} in {counted(len(own), 'game')}"
            for title, own in by_game.items()
        ]
    if len(shares) >= 2 * LATELY:
        lines.append(
            f"Last {LATELY} games: {mean(shares[-LATELY:]):.0%}; before: {mean(shares[:-LATELY]):.0%}."
        )
    if errors:
        lines += [
            "Recurring mistakes:",
            *(f"  {kind}: {counted(n, 'game')}" for kind, n in errors.most_common(4)),
        ]
    drill = DRILLS[errors.most_common(1)[0][0]] if errors else "any scenario against the expert"
    series = Series("share", [(n, 100 * share) for n, share in enumerate(shares, 1)])
    chart = (
        Chart("Share of the available value", "game", "%", [series]) if len(shares) > 1 else None
    )
    return Progress([*lines, f"Practise next: {drill}."], chart)
