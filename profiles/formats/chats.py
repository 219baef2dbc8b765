"""Picks the reader for a chat file, folder or paste."""

import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from engine.errors import InputError
from engine.files import MEGABYTE, as_text, read_bytes
from engine.game import Issue
from profiles.formats.chat import Chat
from profiles.formats.dates import Order
from profiles.formats.mail import read_mails
from profiles.formats.slack import read_slack
from profiles.formats.spreadsheet import read_spreadsheet
from profiles.formats.telegram import read_telegram
from profiles.formats.transcript import read_transcript
from profiles.formats.whatsapp import read_whatsapp

FORMATS = (
    "the corpus format, CaSiNo's or CoCoA's JSON, GLEE folders, WhatsApp text or ZIP, Telegram "
    "JSON, Slack's export, .eml, `Name: text` lines, and CSV with speaker and message columns"
)
TEXT_MEGABYTES = 50
MOST_FILES = 50_000
MOST_MESSAGES = 20_000
READABLE = (".txt", ".json", ".eml", ".csv")


def read_chat(path: Path, issues: Sequence[Issue], order: Order | None = None) -> Chat:
    source = str(path)
    try:
        chat = _read(_files(path), issues, source, order)
    except (
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise InputError(f"{source}: damaged or not whole ({error!r})") from None
    if not chat.lines:
        raise InputError(f"{source}: no message found. Parley reads {FORMATS}")
    if len(chat.lines) > MOST_MESSAGES:
        raise InputError(f"{source}: more than the limit of {MOST_MESSAGES:,} messages")
    return chat


def pasted_chat(text: str, names: Sequence[str]) -> Chat | None:
    """A paste as a chat, if it plainly is one. A transcript must name someone in `names`."""
    chat = read_whatsapp(text, "The paste")
    if chat.lines:
        return chat
    chat = read_transcript(text)
    known = {name.casefold() for name in (*names, "me", "you", "them")}
    named = any(speaker.casefold() in known for speaker in chat.speakers)
    return (
        chat
        if len(chat.speakers) == 2 and not chat.skipped and (named or len(chat.lines) > 2)
        else None
    )


def _read(
    files: dict[str, bytes], issues: Sequence[Issue], source: str, order: Order | None
) -> Chat:
    if mails := [data for name, data in files.items() if name.lower().endswith(".eml")]:
        return read_mails(mails)
    if any(Path(name).name == "users.json" for name in files):
        return read_slack({name: as_text(data) for name, data in files.items()})
    chats = (_from_text(as_text(data), issues, source, order) for data in files.values())
    # An archive may also hold documents that were sent in the chat.
    return max(
        chats, key=lambda chat: (chat.format != "transcript", len(chat.lines)), default=Chat("")
    )


def _from_text(text: str, issues: Sequence[Issue], source: str, order: Order | None) -> Chat:
    if text.count("\n") > 20 * MOST_MESSAGES and not text.lstrip().startswith("{"):
        raise InputError(f"{source}: more than the limit of {20 * MOST_MESSAGES:,} lines")
    if text.lstrip().startswith("{"):
        return read_telegram(json.loads(text))
    if (chat := read_spreadsheet(text, issues, source, order)).lines:
        return chat
    if (chat := read_whatsapp(text, source, order)).lines or chat.skipped:
        return chat
    chat = read_transcript(text)
    # Any prose has a colon somewhere; a conversation has two speakers. A table is never one.
    talking = len(chat.speakers) > 1 and not source.lower().endswith((".csv", ".tsv"))
    return chat if talking else Chat("transcript")


def _files(path: Path) -> dict[str, bytes]:
    if path.is_dir():
        paths = sorted(file for file in path.rglob("*") if _readable(file.name) and file.is_file())
        _within_limits(path, [file.stat().st_size for file in paths])
        return {file.as_posix(): read_bytes(file, TEXT_MEGABYTES) for file in paths}
    if path.suffix.lower() != ".zip":
        return {path.name: read_bytes(path, TEXT_MEGABYTES)}
    try:
        with ZipFile(path) as archive:
            members = [item for item in archive.infolist() if _readable(Path(item.filename).name)]
            _within_limits(path, [item.file_size for item in members])
            return {item.filename: archive.open(item).read(item.file_size + 1) for item in members}
    except (OSError, BadZipFile, RuntimeError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def _readable(name: str) -> bool:
    # macOS adds a "._" twin of each file to an archive.
    return name.lower().endswith(READABLE) and not name.startswith("._")


def _within_limits(path: Path, sizes: list[int]) -> None:
    if len(sizes) > MOST_FILES or sum(sizes) > TEXT_MEGABYTES * MEGABYTE:
        raise InputError(
            f"{path}: holds more than the limit of {TEXT_MEGABYTES} MB of text, or {MOST_FILES:,} files"
        )
