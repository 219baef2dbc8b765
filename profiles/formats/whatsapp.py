"""WhatsApp's text, exported from a phone or copied from the app."""

import re

from profiles.formats.chat import Chat, Line
from profiles.formats.dates import Order, read_dates

DATE = r"\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}"
TIME = r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[ap]\.?\s?m\.?)?"
START = re.compile(
    rf"""\[?(?:(?P<date>{DATE})\.?,?\s(?P<time>{TIME})|(?P<early>{TIME}),\s(?P<late>{DATE}))
    (?:\]\s?|\s[-\u2013]\s|:\s)(?:(?P<name>[^:]{{1,80}}):(?:\s|$))?(?P<text>.*)""",
    re.VERBOSE | re.IGNORECASE,
)
MARK = "\u200e"
INVISIBLE = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
MEDIA = re.compile(
    r"<[^<>]*(omitted|omitido|omis|ausgeschlossen|weggelaten|omessi|oculta|attached:)[^<>]*>|"
    r"(image|video|audio|sticker|GIF|document|contact card) omitted|\S+ \(file attached\)|null",
    re.IGNORECASE,
)
SYSTEM = re.compile(
    r"(this message was deleted|you deleted this message|missed (voice|video) call|"
    r"messages and calls are end-to-end encrypted\..*)\.?",
    re.IGNORECASE,
)
EDITED = re.compile(r"\s*<This message was edited>$", re.IGNORECASE)


def read_whatsapp(text: str, source: str, order: Order | None = None) -> Chat:
    chat, stamps = Chat("WhatsApp"), []
    parts: list[list[str]] = []
    kept = False
    for raw in text.split("\n"):
        line = INVISIBLE.sub("", raw)
        if not (start := START.match(line.lstrip())):
            if kept:
                parts[-1].append(line)
            continue
        body = start["text"].strip()
        media = MEDIA.fullmatch(body) is not None
        # An iPhone marks what it wrote itself, under the name of a sender.
        system = not start["name"] or SYSTEM.fullmatch(body) or f": {MARK}" in raw[:140]
        kept = bool(start["name"]) and (media or not system)
        if media or system:
            chat.skipped["media" if media else "system lines"] += 1
        if kept:
            # A photo's caption may follow on the next line.
            parts.append([] if media else [body])
            chat.lines.append(Line(" ".join(start["name"].split()).removeprefix("~ "), ""))
            clock = re.sub(r"(?<=\d)\.(?=\d)", ":", start["time"] or start["early"])
            stamps.append(f"{(start['date'] or start['late']).replace(' ', '')} {clock}")
    for message, words, at in zip(
        chat.lines, parts, read_dates(stamps, order, chat, source), strict=True
    ):
        message.text, message.at = EDITED.sub("", "\n".join(words).strip()), at
    chat.lines = [message for message in chat.lines if message.text]
    return chat
