"""The part of a message that its sender newly wrote."""

import re
import unicodedata

import quotequail

SENTENCE = re.compile(r"(?<=[.!?])\s+|\n+")
QUOTED_LINE = re.compile(r"^[ \t]*>(?:[ >].*)?$", re.MULTILINE)
SIGNATURE = re.compile(r"\n-- ?\n.*", re.DOTALL)
# A farewell on a line of its own, a name, and the few lines under it; a postscript stays.
SIGN_OFF = re.compile(
    r"""\n[ \t]*(?i:(?:(?:best|kind|warm|many|with)[ ])?
        (?:regards|wishes|thanks|thank[ ]you|best|cheers|sincerely|all[ ]the[ ]best|yours(?:[ ]\w+)?))
    [,.!]?[ \t]*\n{1,3}[ \t]*[A-Z][^\W\d]*\.?(?:[ -][A-Z][^\W\d]*\.?){0,3}[ \t]*
    (?:[,|].*)?(?:\n(?![ \t]*P\.?S\b).*){0,14}(?=\Z|\n[ \t]*P\.?S\b)""",
    re.VERBOSE,
)
HEADERS = re.compile(r"\A(?:(?:from|to|cc|date|sent|subject|reply-to):.*\n){2,}", re.IGNORECASE)
NOT_WORDS = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]|https?://\S+|[\ud800-\udfff\u200b-\u200f\u202a-\u202e\u2066-\u2069]"
)


def fresh_text(text: str) -> str:
    """Drop quoted mail, signatures, links and invisible marks: none of them makes an offer."""
    text = "\n".join(NOT_WORDS.sub("", unicodedata.normalize("NFKC", text)).splitlines())
    if "\n" in text:
        text = HEADERS.sub("", text)
        parts = quotequail.unwrap(text) or {}
        own = "\n".join(parts.get(key, "") for key in ("text_top", "text_bottom")).strip()
        # A forwarded mail with nothing around it is itself the message.
        text = own or (parts["text"] if parts.get("type") == "forward" else text)
        text = SIGN_OFF.sub("", SIGNATURE.sub("", QUOTED_LINE.sub("", text)).strip())
    return text.replace("\u2019", "'").strip()
