"""Writes one session to a file, in the format that the file's name asks for."""

from pathlib import Path

from engine.errors import InputError
from engine.review.debrief import debrief_of, transcript_of
from engine.session import Session
from profiles.reports.render import render, turns_csv
from profiles.store import SqliteStore
from profiles.transfer import corpus_line, exported


def save_export(session: Session, store: SqliteStore, path: Path, private: bool) -> None:
    match path.suffix.lower():
        case ".html" | ".md" as suffix:
            text = render(
                debrief_of(session, private=private), "html" if suffix == ".html" else "markdown"
            )
        case ".csv":
            # The mark tells a spreadsheet that the file is UTF-8.
            text = "\ufeff" + turns_csv(
                [(session.info.id, transcript_of(session, private=private))]
            )
        case ".jsonl":
            text = corpus_line(exported(store, session.info.id, private=private)) + "\n"
        case _:
            raise InputError(f"{path}: the name must end in .html, .md, .csv or .jsonl")
    try:
        path.touch(mode=0o600 if private else 0o666, exist_ok=False)
        path.write_text(text, "utf-8")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
