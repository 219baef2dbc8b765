"""What a counterpart's record says, each claim with the number of cases behind it."""

from collections import Counter
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np

from engine.history import Profile
from engine.ports import Models
from engine.session import load_profile
from engine.wording import counted
from profiles.finding import note
from profiles.store import SqliteStore

HEADINGS = {
    "selling": "When selling",
    "buying": "When buying",
    "share": "When splitting a sum",
    "package": "On several terms",
}
LATELY = 3


def briefing_on(store: SqliteStore, models: Callable[[], Models], name: str) -> list[str]:
    """The models are loaded only if an imported talk has yet to be read."""
    records = [*store.records(name, None).values()]
    read = [record for record in records if record]
    profile = Profile(read) if len(read) == len(records) else load_profile(store, models(), name)
    written = note(store, name)
    return [f"Your note: {written}", ""] * bool(written) + briefing(profile)


def briefing(profile: Profile) -> list[str]:
    if not profile.records:
        return ["No finished talk with them yet."]
    sections = {"In all": [*_overall(profile)]}
    for family, heading in HEADINGS.items():
        if (alike := profile.within(family)).records:
            sections[heading] = [*_claims(alike, family), *_changes(alike, family)]
    return [
        line
        for heading, claims in sections.items()
        if claims
        for line in (heading, *(f"  {claim}" for claim in claims), "")
    ][:-1]


def _overall(profile: Profile) -> Iterator[str]:
    records = profile.records
    deals = sum(record.status == "agreed" for record in records)
    yield f"Reached a deal in {deals} of {counted(len(records), 'talk')}."
    if finals := [moved for record in records for moved in record.finals_moved]:
        yield f"Gave more after {sum(finals)} of {counted(len(finals), 'offer')} called final."
    if tops := Counter(record.top for record in records if record.top):
        top, count = tops.most_common(1)[0]
        talks = len(profile.within("package").records)
        yield f"Seemed to care most about {top} in {count} of {counted(talks, 'talk')}."
    if answers := [pair for record in records for pair in record.forecasts]:
        right = sum((chance > 0.5) == accepted for chance, accepted in answers)
        yield f"Parley called {right} of {counted(len(answers), 'answer')} to your offers right."
    if ranges := [held for record in records for held in record.ranges_held]:
        yield f"Its 80% range held {sum(ranges)} of {counted(len(ranges), 'figure')} they offered."


def _claims(profile: Profile, family: str) -> Iterator[str]:
    for label, figures, pick, noun in (
        ("They usually open at", profile.openings, median, "opening"),
        ("The best for you that they took:", profile.accepted, min, "acceptance"),
        ("The worst for you that they refused:", profile.refused, max, "refusal"),
    ):
        if len(figures):
            cases = counted(len(figures), noun)
            yield f"{label} {_on_scale(pick(figures.tolist()), family)} ({cases})."
    if len(steps := profile.concessions):
        cases = counted(len(steps), "counteroffer")
        yield f"A counteroffer closes {median(steps):.0%} of the gap ({cases})."


def _changes(profile: Profile, family: str) -> Iterator[str]:
    """Flags where the last few talks lie well outside the spread of the earlier ones."""
    records = profile.records
    habits = {
        "open": profile.openings,
        "settle": np.array(
            [
                r.accepted[-1] if r.accepted else r.offered[-1]
                for r in records
                if r.status == "agreed" and (r.accepted or r.offered)
            ]
        ),
    }
    for verb, figures in habits.items():
        before, lately = figures[:-LATELY], figures[-LATELY:]
        if len(before) >= LATELY and abs(lately.mean() - before.mean()) > max(
            2 * before.std(), 0.04
        ):
            now, then = (_on_scale(float(part.mean()), family) for part in (lately, before))
            yield (
                f"Changed: they now {verb} at {now} (last {LATELY} talks), "
                f"not {then.split()[0]} ({len(before)} before)."
            )


def _on_scale(worth: float, family: str) -> str:
    if family in ("selling", "buying"):
        ratio = worth + 0.5 if family == "selling" else 1.5 - worth
        return f"{ratio:.0%} of the list or opening price"
    return f"{worth:.0%} of the {'sum for them' if family == 'share' else 'way to their ideal'}"
