"""A file's dates. Whether the day or the month comes first is settled once for all of them."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Literal

from dateutil.parser import parse

from engine.errors import InputError
from profiles.formats.chat import Chat

Order = Literal["dmy", "mdy"]
NUMERIC = re.compile(r"(?<![\d:./-])(\d\d?)([./-]) ?(\d\d?)[./-] ?\d{2,4}")
# A spreadsheet's dates, where they are saved as days since this one.
SERIAL_START = datetime(1899, 12, 30)


def read_dates(
    stamps: Sequence[str], order: Order | None, chat: Chat, source: str
) -> list[str | None]:
    """Each stamp in ISO 8601. A doubt that the file cannot settle is noted on `chat`."""
    pairs = [(int(m[1]), int(m[3]), m[2]) for m in map(NUMERIC.search, stamps) if m]
    possible = [
        first for first in (True, False) if all((b if first else a) <= 12 for a, b, _ in pairs)
    ]
    if order:
        possible = [order == "dmy"]
    elif not possible:
        raise InputError(f"{source}: some dates put the day first and some the month")
    readings = {first: [_date(stamp, first, source) for stamp in stamps] for first in possible}
    in_order = [
        f for f, dates in readings.items() if all(a <= b for a, b in pairwise(filter(None, dates)))
    ]
    possible = in_order or possible
    if len(possible) == 1 or readings[True] == readings[False]:
        return readings[possible[0]]
    american = pairs[0][2] == "/" and any(re.search(r"[AP]M\b", stamp) for stamp in stamps)
    used, other = ("month", "dmy") if american else ("day", "mdy")
    chat.notes.append(
        f"Dates could be either way round; read {used} first (--dates {other} changes it)."
    )
    return readings[not american]


def _date(stamp: str, day_first: bool, source: str) -> str | None:
    stamp = re.sub(r"(?i)\b([ap])\.\s?m\.?", r"\1m", " ".join(stamp.split()))
    if not stamp:
        return None
    if re.fullmatch(r"\d{5}(\.\d+)?", stamp):
        return (SERIAL_START + timedelta(float(stamp))).isoformat(timespec="seconds")
    # After a year, the month always comes first.
    day_first = day_first and not re.match(r"\d{4}", stamp)
    try:
        return parse(stamp, dayfirst=day_first, ignoretz=True).isoformat(timespec="seconds")
    except (ValueError, OverflowError):
        raise InputError(f"{source}: {stamp[:40]!r} is not a date") from None
