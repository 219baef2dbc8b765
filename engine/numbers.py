"""Every number in a message, with each value that it could stand for."""

import re
import unicodedata
from dataclasses import dataclass

from text_to_num import alpha2digit

from engine.game import MAX_AMOUNT

_SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|"
    "fifteen|sixteen|seventeen|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|"
    "eighty|ninety"
)
_WORD = rf"(?:{_SMALL}|hundred|thousand)\b"
_JOIN = r"(?:(?:(?<=hundred)|(?<=thousand)),?[ ]and[ ]|(?<=thousand),[ ]|[ ]point[ ]|[ -])"
_AFTER_A = "grand|million|third|quarter|week|day|year|month"
MULTIPLIERS = {
    "hundred": 1e2, "k": 1e3, "grand": 1e3, "thousand": 1e3, "lakh": 1e5,
    "m": 1e6, "mil": 1e6, "million": 1e6, "bn": 1e9, "billion": 1e9,
}  # fmt: skip
FRACTIONS = {"third": 3, "quarter": 4}
COUNTS = {"couple": 2, "pair": 2, "dozen": 12, "a": 1}
NUMBER = re.compile(
    rf"""(?:(?<![\d/])(?P<above>[1-4])(?:/|[ ]out[ ]of[ ](?:the[ ])?)(?P<below>[2-4])(?![\d/])
          |(?P<digits>\d{{1,3}}(?:[ ']\d{{3}})+(?:[.,]\d\d?)?(?!\d)|\d+(?:[.,]\d+)*)
          |\b(?P<words>{_WORD}(?:{_JOIN}{_WORD})*)
          |\b(?P<count>couple\b|pair\b|dozen\b|a(?=[ ](?:{_AFTER_A})\b)))
        (?P<half>[ ]and[ ]a[ ]half)?
        (?:[ ]?(?P<times>{"|".join(MULTIPLIERS)})\b
          |[ -](?P<part>third|quarter)s?\b
          |[ ]?(?P<percent>%|per[ ]?cent\b))?""",
    re.VERBOSE | re.IGNORECASE,
)
MONEY = r"[$€£¥₹]|(?<![a-z])(?:usd|eur|gbp|chf|dollars?|bucks|euros?|pounds|quid)\b"
MONEY_BEFORE = re.compile(rf"(?:{MONEY}) ?$", re.IGNORECASE)
MONEY_AFTER = re.compile(rf" ?(?:{MONEY})", re.IGNORECASE)
NEXT_WORD = re.compile(r"[ -]?(?:(?:more|extra|fewer|less|additional) )?([^\W\d_]+)")


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    # The likeliest value first; "1.350" has two.
    values: tuple[float, ...]
    # "money", "multiple" (12k), "percent", "fraction", "words" or "plain".
    mark: str
    next_word: str


def find_numbers(text: str) -> list[Number]:
    numbers = []
    for match in NUMBER.finditer(text):
        values = _values(match)
        if not values:
            continue
        after = NEXT_WORD.match(text, match.end())
        word = after[1].lower() if after else ""
        numbers.append(Number(match.start(), match.end(), values, _mark(text, match), word))
    return numbers


def _values(match: re.Match[str]) -> tuple[float, ...]:
    if match["above"]:
        values = [int(match["above"]) / int(match["below"])]
    elif match["digits"]:
        values = _from_digits(match["digits"])
    elif match["words"]:
        values = _from_words(match["words"].lower())
    else:
        values = [COUNTS[match["count"].casefold()]]
    factor = MULTIPLIERS.get((match["times"] or "").casefold(), 1.0)
    factor /= FRACTIONS.get((match["part"] or "").casefold(), 1)
    half = 0.5 if match["half"] else 0.0
    scaled = (round((value + half) * factor, 6) for value in values)
    return tuple(value for value in scaled if value <= MAX_AMOUNT)


def _from_digits(digits: str) -> list[float]:
    if len(digits) > 24:
        return []
    groups = re.split(r"[.,' ]", digits)
    marks = re.findall(r"[.,' ]", digits)
    whole = float("".join(groups))
    if not marks:
        return [whole]
    decimal = float("".join(groups[:-1]) + "." + groups[-1])
    if marks[-1] == " " and len(marks) == 1:
        return [whole, float(groups[0]), float(groups[1])]  # Or two numbers side by side.
    if marks[-1] in "' ":
        return [whole]
    if len(set(marks)) > 1:
        return [decimal]
    if len(groups[-1]) != 3:
        return [decimal] if len(marks) == 1 else []  # A date or a version.
    if len(marks) > 1:
        return [whole]
    return [decimal] if float(groups[0]) == 0 or len(groups[0]) > 3 else [whole, decimal]


def _from_words(words: str) -> list[float]:
    digits = alpha2digit(re.sub(r"-|, ", " ", words), "en", threshold=0)
    parts = re.findall(r"\d+(?:\.\d+)?", digits)
    values = [float(part) for part in parts[:3]]
    if len(values) == 2 and 10 <= values[1] < 100:
        return [values[0] * 100 + values[1]]  # "twelve fifty"
    return values[::-1]


def _mark(text: str, match: re.Match[str]) -> str:
    if match["percent"]:
        return "percent"
    if match["part"] or match["above"]:
        return "fraction"
    if match["times"]:
        return "multiple"
    start = match.start()
    if MONEY_BEFORE.search(text, max(start - 9, 0), start) or MONEY_AFTER.match(text, match.end()):
        return "money"
    return "plain" if match["digits"] else "words"


def typed_number(text: str) -> float:
    """The one figure in a field, such as "$12,500" or "12.5k"."""
    text = unicodedata.normalize("NFKC", text).replace("\u2212", "-").strip()
    if re.fullmatch(r"-?\d+(\.\d+)?[eE][+-]?\d\d?", text):
        return float(text)
    found = find_numbers(text)
    # A unit may stand beside it, but not the makings of a formula or of "#DIV/0!".
    if len(found) != 1 or re.search(r"[#=*()<>]", text):
        raise ValueError(f"{text!r} is not one number")
    number = found[0]
    if len(number.values) > 1 and "." in text:
        whole, decimal = number.values[:2]
        raise ValueError(f"{text!r} could be {whole:g} or {decimal:g}; write {whole:g} or {text}0")
    return -number.values[0] if "-" in text[: number.start] else number.values[0]
