"""CSV as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Collection, Mapping
from itertools import islice
from unicodedata import normalize

from engine.errors import InputError
from engine.files import MEGABYTE
from engine.numbers import find_numbers, typed_number

SEPARATORS = ",;\t|"
# How far down a header may stand, below a title and empty rows.
HEADER_ROWS = 20
EMPTY = ("", "-", "\u2013", "\u2014", "none", "n/a", "na", "null", "nan")
DECIMAL_COMMA, DECIMAL_POINT = (
    re.compile(rf"\d{mark}(\d\d?|\d{{4,}})(?!\d)") for mark in (",", r"\.")
)
Rows = dict[int, dict[str, str]]


def table(
    text: str, needed: Collection[str], source: str, synonyms: Mapping[str, str] = {}
) -> Rows:
    """Rows by line number, under the first header that has the `needed` columns; else none."""
    csv.field_size_limit(100 * MEGABYTE)
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            for cells in islice(reader, HEADER_ROWS):
                names = [" ".join(cell.lower().split()) for cell in cells]
                header = [synonyms.get(name, name) for name in names]
                if set(needed) <= set(header):
                    rows = ((reader.line_num, [cell.strip() for cell in row]) for row in reader)
                    return {
                        n: _named(header, row, f"{source}: line {n}") for n, row in rows if any(row)
                    }
        except csv.Error as error:
            raise InputError(f"{source}: line {reader.line_num}: {error}") from None
    return {}


def _named(header: list[str], cells: list[str], place: str) -> dict[str, str]:
    if any(cells[len(header) :]):
        raise InputError(
            f"{place}: more cells than the header has; put quotes around text with commas"
        )
    named: dict[str, str] = {}
    for name, cell in zip(header, cells, strict=False):
        # As where the date and the time have a column each.
        named[name] = f"{named.get(name, '')} {cell}".strip()
    return named


def figures_in(rows: Rows, columns: Collection[str], source: str) -> dict[tuple[int, str], float]:
    """The numbers in some columns. Other cells settle whether "1.350" has a decimal point."""
    cells = {
        (line, column): normalize("NFKC", row[column])
        for line, row in rows.items()
        for column in columns
        if row.get(column, "").lower() not in EMPTY
    }
    marks = [
        m
        for m, used in ((",", DECIMAL_COMMA), (".", DECIMAL_POINT))
        if any(map(used.search, cells.values()))
    ]
    plain = [
        n.values[0] for cell in cells.values() for n in find_numbers(cell) if len(n.values) == 1
    ]
    found = {}
    for (line, column), cell in cells.items():
        numbers = find_numbers(cell)
        values = numbers[0].values if len(numbers) == 1 and "-" not in cell else ()
        try:
            if len(values) == 2 and len(marks) == 1:
                found[line, column] = values[marks[0] in cell]
            elif len(values) == 2 and plain and min(plain) > 100:
                found[line, column] = values[0]
            else:
                found[line, column] = typed_number(cell)
        except ValueError as error:
            raise InputError(f"{source}: line {line}: {column}: {error}") from None
    return found
