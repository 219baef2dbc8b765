"""A transcript of `Name: text` lines."""

import re
from collections import Counter

from profiles.formats.chat import Chat, Line

START = re.compile(
    r"\s*(?:\[[\d:apmAPM .-]{4,25}\]\s*)?\**([^\W\d_][\w .'&()-]{0,39}?)\s*\**[:\uff1a]\**(?!//)\s*(.*)"
)
MOST_WORDS = 4


def read_transcript(text: str) -> Chat:
    """The two names that start most lines are the speakers; "Price: 900" is part of a message."""
    chat, lines = Chat("transcript"), text.split("\n")
    starts = [
        m if (m := START.match(line)) and len(m[1].split()) <= MOST_WORDS else None
        for line in lines
    ]
    counts = Counter(start[1].casefold() for start in starts if start)
    ranked = counts.most_common()
    # A third name that speaks as often as the second is a person too.
    speakers = {name for at, (name, n) in enumerate(ranked) if at < 2 or n >= max(ranked[1][1], 2)}
    spelt: dict[str, str] = {}
    parts: list[list[str]] = []
    for line, start in zip(lines, starts, strict=True):
        if start and start[1].casefold() in speakers:
            chat.lines.append(Line(spelt.setdefault(start[1].casefold(), start[1]), ""))
            parts.append([start[2]])
        elif parts:
            parts[-1].append(line)
        elif line.strip():
            chat.skipped["lines before the first message"] += 1
    for message, words in zip(chat.lines, parts, strict=True):
        message.text = "\n".join(words).strip()
    chat.lines = [message for message in chat.lines if message.text]
    return chat
