"""A spreadsheet of date, speaker, message and offer, which may hold several talks."""

import re
from collections.abc import Sequence

from engine.errors import InputError
from engine.game import Act, Issue, Offer
from profiles.formats.chat import Chat, Line
from profiles.formats.dates import Order, read_dates
from profiles.formats.table import EMPTY, figures_in, table

TOTAL = re.compile(r"\s*(grand |sub)?(total|sum|average)\b", re.IGNORECASE)
COLUMNS = {
    "date": ("time", "when", "timestamp", "datetime", "date/time", "sent", "day", "at"),
    "speaker": ("from", "sender", "who", "name", "author", "by", "party"),
    "message": ("text", "body", "said", "content", "messages"),
    "offer": ("price", "amount", "bid", "quote", "offered"),
    "talk": ("order", "negotiation", "session", "conversation", "thread", "deal"),
    "act": ("action", "move"),
}
ACTS: dict[str, Act] = {
    **dict.fromkeys(("accept", "accepted", "agreed", "deal"), "accept"),
    **dict.fromkeys(("reject", "rejected", "refused", "declined"), "reject"),
    **dict.fromkeys(("quit", "walked away", "no deal"), "quit"),
}


def read_spreadsheet(text: str, issues: Sequence[Issue], source: str, order: Order | None) -> Chat:
    """With several issues, each may have a column, or the offer is written out in words."""
    synonyms = {word: column for column, words in COLUMNS.items() for word in words}
    own = {issue.name.lower(): issue for issue in issues}
    if len(issues) == 1:
        synonyms, own = synonyms | dict.fromkeys(own, "offer"), {"offer": issues[0]}
    else:
        synonyms |= {word.lower(): key for key, i in own.items() for word in (key, *i.aliases)}
    chat = Chat("spreadsheet")
    rows = table(text, {"speaker", "message"}, source, synonyms) or table(
        text, {"speaker", "offer"}, source, synonyms
    )
    for line in [
        n
        for n, row in rows.items()
        if not row.get("speaker") and TOTAL.match(" ".join(row.values()))
    ]:
        chat.skipped["totals"] += bool(rows.pop(line))
    acts = {
        line: ACTS.get(row.get("act", "").lower()) or ACTS.get(row.get("offer", "").lower())
        for line, row in rows.items()
    }
    offering = {line: row for line, row in rows.items() if not acts[line]}
    figures = figures_in(offering, [key for key, issue in own.items() if not issue.options], source)
    dates = read_dates([row.get("date", "") for row in rows.values()], order, chat, source)
    spelt: dict[str, str] = {}
    talk = ""
    for (line, row), at in zip(rows.items(), dates, strict=True):
        offer: Offer = {}
        for key, issue in own.items() if line in offering else ():
            if (line, key) in figures:
                offer[issue.name] = figures[line, key]
            elif (cell := row.get(key, "")).lower() not in EMPTY:
                offer[issue.name] = {o.lower(): o for o in issue.options}.get(cell.lower(), cell)
        worded = row.get("offer", "") if "offer" not in own and line in offering else ""
        said = "\n".join(
            filter(None, (row.get("message"), worded if worded.lower() not in EMPTY else ""))
        )
        if not (said or offer or acts[line]):
            chat.skipped["rows with no message or offer"] += 1
        elif not (speaker := row.get("speaker")):
            raise InputError(f"{source}: line {line}: no speaker")
        else:
            talk = row.get("talk") or talk
            speaker = spelt.setdefault(speaker.casefold().strip(".: "), speaker)
            chat.lines.append(Line(speaker, said, at, acts[line], offer or None, talk))
    return chat
