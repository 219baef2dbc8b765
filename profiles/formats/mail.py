"""E-mails saved as `.eml`."""

from collections.abc import Iterable
from email import message_from_bytes, policy
from email.utils import parseaddr

from bs4 import BeautifulSoup

from engine.quotes import fresh_text
from profiles.formats.chat import Chat, Line


def read_mails(files: Iterable[bytes]) -> Chat:
    """Quoted replies are left out: each is another mail's text, not a new offer."""
    chat, names, dated = Chat("e-mail"), dict[str, str](), []
    for data in files:
        mail = message_from_bytes(
            data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default
        )
        name, address = parseaddr(str(mail["from"] or ""))
        body = mail.get_body(("plain", "html"))
        if attachments := len([*mail.iter_attachments()]):
            chat.skipped["attachments"] += attachments
        text = body.get_content() if body and address else ""
        if body and body.get_content_subtype() == "html":
            page = BeautifulSoup(text, "html.parser")
            for quote in page.select("blockquote, style, script, .gmail_quote, .gmail_signature"):
                quote.decompose()
            for block in page.select("br, p, div, li, tr"):
                block.insert_before("\n")
            text = page.get_text()
        if text := fresh_text(text):
            sent = mail["date"] and mail["date"].datetime
            speaker = names.setdefault(address.lower(), name or address)
            at = sent.isoformat().replace("+00:00", "Z") if sent else None
            dated.append((sent.timestamp() if sent else 0, Line(speaker, text, at, handle=address)))
    chat.lines = [line for _, line in sorted(dated, key=lambda pair: pair[0])]
    return chat
