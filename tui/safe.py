"""Makes other people's text harmless to a terminal."""

import re

# Control characters, and the marks that reorder a line.
HARMFUL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    return HARMFUL.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n").expandtabs(4))


def one_line(text: str, width: int = 200) -> str:
    line = " ".join(harmless(text).split())
    return line if len(line) <= width else line[: width - 1] + "…"
