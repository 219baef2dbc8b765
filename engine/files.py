"""Files as people save them."""

from pathlib import Path

from engine.errors import InputError

MEGABYTE = 1_000_000


def read_bytes(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(data) > megabytes * MEGABYTE:
        raise InputError(f"{path}: larger than the limit of {megabytes} MB")
    return data


def as_text(data: bytes) -> str:
    """By its byte-order mark, else as UTF-8, else as Windows saves it; with plain line ends."""
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")
