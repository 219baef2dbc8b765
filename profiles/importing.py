"""One import, for the command and the app alike: any file in, a report out."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine import scenario
from engine.errors import InputError
from engine.files import as_text
from engine.ports import Models
from engine.wording import counted
from profiles.chat_import import import_chat
from profiles.formats import glee
from profiles.formats.chat import Chat
from profiles.formats.chats import FORMATS, read_chat
from profiles.formats.corpus import read_corpus
from profiles.formats.dates import Order
from profiles.store import SqliteStore
from profiles.transfer import Imported, import_games

# How a Telegram export starts; any other JSON is taken for negotiations.
TELEGRAM = re.compile(r'\s*\{(\s*"\w+"\s*:\s*("(\\.|[^"\\])*"|[\w-]+)\s*,)*\s*"messages"\s*:\s*\[')


@dataclass(frozen=True)
class ChatOptions:
    scenario: str | None = None
    me: str | None = None
    role: str | None = None
    group: str | None = None
    dates: Order | None = None


def import_file(
    store: SqliteStore,
    models: Callable[[], Models],
    name: str,
    options: ChatOptions,
    progress: Callable[[Iterable[Any]], Iterable[Any]] = iter,
) -> list[str]:
    """Store all of it or none, and say what was found and skipped."""
    path = Path(name).expanduser()
    if name != "-" and not path.exists():
        raise InputError(f"{name}: no such file or folder")
    if path.name in ("game.csv", "config.json") and path.parent in glee.game_folders(path.parent):
        path = path.parent
    if name == "-" or _holds_negotiations(path):
        report = import_games(store, progress(read_corpus(str(path))))
        if not report.added and not report.already_there:
            raise InputError(f"{name}: no negotiation found. Parley reads {FORMATS}")
        return [_tally(report)]
    template = scenario.as_template(options.scenario or scenario.BUNDLED[0], options.role)
    chat = read_chat(path, template.issues, options.dates)
    if not (options.scenario and options.me):
        raise InputError(
            f"{name}: a chat needs --scenario, and --me to say who you are "
            f"({', '.join(chat.speakers[:10])})"
        )
    template = template.model_copy(update={"group": options.group or None})
    try:
        report = import_chat(store, models(), chat, template, options.me)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return [found(chat), _tally(report), *dict.fromkeys(chat.notes)]


def found(chat: Chat) -> str:
    skipped = ", ".join(f"{what} ({count})" for what, count in chat.skipped.items())
    return f"Found {counted(len(chat.lines), 'message')} ({chat.format}); skipped {skipped or 'nothing'}."


def _holds_negotiations(path: Path) -> bool:
    if path.is_dir():
        return bool(glee.game_folders(path))
    if path.suffix.lower() in (".gz", ".jsonl"):
        return True
    try:
        with path.open("rb") as file:
            start = as_text(file.read(4096))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    return bool(re.match(r"\s*(\{|\[\s*[\]{])", start)) and not TELEGRAM.match(start)


def _tally(report: Imported) -> str:
    grown = f", added to {report.extended}" * bool(report.extended)
    return (
        f"Imported {report.added}{grown}; skipped {report.already_there} already stored. "
        f"New turns: {report.messages:,}."
    )
