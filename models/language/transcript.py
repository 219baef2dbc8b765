"""A talk as a language model reads it: public turns only, one line each."""

from engine.game import Turn
from engine.state import Move
from engine.view import Terms
from engine.wording import wording_of
from models.language.interface import as_data

SPEAKERS = "AB"
# Old lines are dropped in blocks, so that the cached prefix mostly stays valid.
MOST_CHARACTERS = 3000
Lines = tuple[str, ...]


def extended(lines: Lines, terms: Terms, turn: Turn, move: Move) -> Lines:
    said = turn.words or (wording_of(terms, turn.by, move.act, move.offer).text if move.act else "")
    lines = (*lines, f"{SPEAKERS[turn.by]}: {as_data(said or '')}\n")
    if sum(map(len, lines)) > MOST_CHARACTERS:
        while sum(map(len, lines)) > MOST_CHARACTERS // 2:
            lines = lines[1:]
    return lines


def as_prompt(terms: Terms, lines: Lines) -> str:
    issues = as_data(", ".join(terms.names).lower(), 300)
    return f"A and B negotiate over {issues}.\n\n{''.join(lines)}"
