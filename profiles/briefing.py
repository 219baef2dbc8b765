"""What a counterpart's record says, each claim with the number of cases behind it."""

from statistics import median

from engine.history import Profile

HEADINGS = {
    "selling": "When selling",
    "buying": "When buying",
    "share": "When splitting a sum",
    "package": "On several terms",
}


def briefing(profile: Profile) -> list[str]:
    if not profile.records:
        return ["No finished talk with them yet."]
    lines = []
    for family, heading in HEADINGS.items():
        alike = profile.within(family)
        if alike.records:
            lines += [heading, *(f"  {claim}" for claim in _claims(alike, family)), ""]
    return lines[:-1]


def _claims(profile: Profile, family: str) -> list[str]:
    talks = len(profile.records)
    deals = sum(record.status == "agreed" for record in profile.records)
    claims = [f"Reached a deal in {deals} of {_cases(talks, 'talk')}."]
    for label, figures, pick, noun in (
        ("They usually open at", profile.openings, median, "opening"),
        ("The best for you that they took:", profile.accepted, min, "acceptance"),
        ("The best for them that they refused:", profile.refused, max, "refusal"),
    ):
        if len(figures):
            claims.append(
                f"{label} {_on_scale(pick(figures.tolist()), family)} ({_cases(len(figures), noun)})."
            )
    if len(steps := profile.concessions):
        claims.append(
            f"A counteroffer closes {median(steps):.0%} of the gap ({_cases(len(steps), 'counteroffer')})."
        )
    return claims


def _on_scale(worth: float, family: str) -> str:
    if family in ("selling", "buying"):
        return f"{worth + 0.5 if family == 'selling' else 1.5 - worth:.0%} of the list or opening price"
    return (
        f"{worth:.0%} {'of the sum for them' if family == 'share' else 'of the way to their ideal'}"
    )


def _cases(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
