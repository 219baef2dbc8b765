"""Expands the phrase files, and writes numbers as people do."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

import inflect

RULES: dict[str, Any] = {}
for _name in ("common", "price", "shares", "terms"):
    RULES |= tomllib.loads(files(__package__).joinpath(f"{_name}.toml").read_text("utf-8"))
CHOICE = re.compile(r"\(([^()]*)\)")
Slot = str | Callable[[], str]
_ENGLISH = inflect.engine()


@cache
def in_words(number: int) -> str:
    return str(_ENGLISH.number_to_words(str(number))).replace(",", "")


class Writer:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        pick = rng.randint
        self._stock: dict[str, Slot] = {
            "small": lambda: str(pick(2, 9)),
            "count": lambda: str(rng.choice([pick(10, 99), pick(100, 999), pick(2, 30) * 50])),
            "year": lambda: str(pick(1995, 2026)),
            "miles": lambda: rng.choice(["{}k", "{},000", "{}000"]).format(pick(8, 190)),
            "time": lambda: f"{pick(1, 18)}{rng.choice(':::.')}{rng.choice(['00', '15', '30'])}",
            "date": lambda: rng.choice(["{}/{}", "{}.{}.2027", "2027-0{}-{}"]).format(
                pick(1, 9), pick(10, 28)
            ),
            "phone": lambda: rng.choice(["555-0{}", "(415) 555-0{}", "07700 900{}"]).format(
                pick(100, 199)
            ),
        }

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def say(self, rule: str, **slots: Slot) -> str:
        return self.fill(f"<{rule}>", **slots)

    def fill(self, template: str, **slots: Slot) -> str:
        text, previous = template, ""
        while text != previous:
            previous = text
            text = CHOICE.sub(lambda match: self.rng.choice(match[1].split("|")), text)
            if text == previous:
                text = re.sub(r"<(\w+)>", lambda m: self.rng.choice(_lines(m[1])), text)

        def slot(match: re.Match[str]) -> str:
            value = slots[match[1]] if match[1] in slots else self._stock[match[1]]
            return value if isinstance(value, str) else value()

        return re.sub(r" +", " ", re.sub(r"\{(\w+)\}", slot, text)).replace("\\n", "\n").strip()

    def money(self, value: float, *, clipped: bool = True) -> str:
        """A sum in one of its usual spellings. `clipped` allows "12.5" for 12,500."""
        rng = self.rng
        grouped = f"{value:,.0f}" if value == int(value) else f"{value:,.2f}"
        plain = grouped.replace(",", "")
        spellings = [plain] * 6 + [grouped] * 5
        spellings += [grouped.translate(str.maketrans(marks, ",.")) for marks in (".,",)]
        spellings += [rng.choice([grouped.replace(",", rng.choice(" '")), f"{value:,.2f}"])]
        if value == int(value) and value >= 0:
            words = in_words(int(value))
            if 1100 <= value < 10000 and value % 1000 >= 100 and self.chance(0.6):
                hundreds, rest = divmod(int(value), 100)
                tail = rng.choice([" hundred and ", " hundred ", " "]) + in_words(rest)
                words = in_words(hundreds) + (tail if rest >= 10 else " hundred")
                words = words if rest == 0 or rest >= 10 else in_words(int(value))
            if self.chance(0.09):
                return self.fill(words + "(||| dollars| bucks| euros)")
        if value >= 1000 and value % 100 == 0:
            short = f"{value / 1000:g}"
            spellings += [self.fill(f"{short}(k|k|k|K| grand| thousand)") for _ in range(5)]
            spellings += [short] * (clipped and value >= 3000)
        forms = (
            "({n}|{n}|{n}|{n}|${n}|${n}|${n}|€{n}|£{n}|{n} €|{n}$|{n} dollars|{n} bucks|USD {n})"
        )
        text = self.fill(forms, n=rng.choice(spellings))
        return (
            rng.choice(["[{}]", "**{}**", '"{}"', "~{}"]).format(text)
            if self.chance(0.03)
            else text
        )

    def count(self, value: float) -> str:
        return in_words(int(value)) if value == int(value) and self.chance(0.3) else f"{value:g}"

    def listed(self, parts: list[str]) -> str:
        if len(parts) == 1:
            return parts[0]
        last = self.rng.choice([" and ", " and ", ", and ", ", ", " plus ", " & ", " with "])
        return ", ".join(parts[:-1]) + last + parts[-1]

    def dress(self, core: str, asides: list[str]) -> str:
        """Surround an offer with the things that people say around one."""
        parts = [core if core[-1] in ".?!" else core + self.rng.choice(".?,.")]
        if self.chance(0.3):
            parts.insert(0, self.say("filler"))
        for aside in asides:
            if self.chance(0.65):
                parts.insert(0, aside + self.rng.choice([".", ".", ",", ", so", ", but"]))
            else:
                parts.append(aside + ".")
        if self.chance(0.25):
            parts.append(self.say("closer"))
        if self.chance(0.1):
            parts.insert(0, self.say("hello"))
        if self.chance(0.04):
            parts.append("\n" + self.say("signature"))
        return " ".join(parts)

    def roughen(self, text: str) -> str:
        """Type it carelessly, now and then."""
        if self.chance(0.12):
            text = re.sub(r"[.,!](?= |$)", "", text)
        if self.chance(0.06):
            text = re.sub(r"(?<=[a-zA-Z])'", "", text)
        if self.chance(0.03):
            text = text.replace("?", "")
        if self.chance(0.03):
            text = self.rng.choice(["[final] {}", "{} :)", "{} 👍", "{} [/b]", "{} lol"]).format(
                text
            )
        return text


@cache
def _lines(rule: str) -> list[str]:
    return list(RULES[rule].strip().splitlines())
