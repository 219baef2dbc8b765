"""Reads the corpus format: JSON Lines, plain or gzipped. One JSON document also does."""

import gzip
import json
import sys
import zlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, TextIO

from engine.errors import InputError
from engine.game import Negotiation, validate
from profiles.formats import casino, cocoa, glee

MAX_LINE = 50_000_000


def read_corpus(name: str) -> Iterator[Negotiation]:
    """The negotiations in a file, or on standard input for "-", each as soon as it is read."""
    if name != "-" and Path(name).is_dir():
        for folder in glee.game_folders(Path(name)):
            yield from glee.read_game(folder)
        return
    source = "standard input" if name == "-" else name
    try:
        opener: Any = gzip.open if name.lower().endswith(".gz") else open
        with opener(
            sys.stdin.fileno() if name == "-" else name, "rt", encoding="utf-8-sig"
        ) as file:
            yield from _negotiations(file, source)
    except UnicodeDecodeError:
        raise InputError(f"{source}: not UTF-8 text; save it as UTF-8") from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{source}: {getattr(error, 'strerror', None) or error}") from None


def _negotiations(file: TextIO, source: str) -> Iterator[Negotiation]:
    first = True
    for number in count(1):
        line = file.readline(MAX_LINE + 1)
        if not line:
            return
        start = line.strip()
        document = first and (start.startswith("[") or start == "{")
        if document:
            line += file.read(MAX_LINE + 1 - len(line))
        if len(line) > MAX_LINE:
            raise InputError(f"{source}: line {number}: longer than the limit of 50 MB")
        if document:
            yield from _document("\n" * (number - 1) + line, source)
        elif start:
            first = False
            yield validate(Negotiation, start, f"{source}: line {number}")


def _document(text: str, source: str) -> Iterator[Negotiation]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source}: invalid JSON: {error}") from None
    for number, item in enumerate(data if isinstance(data, list) else [data], 1):
        place = f"{source}: item {number}"
        reader = next((module for module in (casino, cocoa) if module.matches(item)), None)
        try:
            game = reader.convert(item) if reader else item
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise InputError(f"{place}: not a whole dialogue ({error!r})") from None
        yield validate(Negotiation, json.dumps(game), place)
