"""Finds where a message names an issue or an option."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.game import Issue

THESAURUS = tomllib.loads(files(__package__).joinpath("thesaurus.toml").read_text("utf-8"))
WORD = re.compile(r"[^\W\d_]+|\d+")
Form = tuple[str, ...]
Target = tuple[int, str | None]


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    issue: int
    option: str | None


class MentionFinder:
    def __init__(self, issues: tuple[Issue, ...], is_word: Callable[[str], bool]) -> None:
        self._is_word = is_word
        self._forms: dict[Form, set[Target]] = {}
        names = {(i, None): (issue.name, *issue.aliases) for i, issue in enumerate(issues)}
        targets: dict[Target, tuple[str, ...]] = {**names}  # type: ignore[dict-item]
        for i, issue in enumerate(issues):
            targets |= {(i, option): (option,) for option in issue.options}
        self._claim(targets, lambda form: [form], shared=True)
        # A looser form counts only if no better one has it and it points to one thing.
        for loosen in (_synonyms, self._parts, self._synonyms_of_parts):
            self._claim(targets, loosen, shared=False)
        self._longest = max(map(len, self._forms), default=1)
        self._singles = [form[0] for form in self._forms if len(form) == 1 and len(form[0]) >= 4]

    def find(self, text: str) -> list[Mention]:
        spans = list(WORD.finditer(text))
        words = [span[0].lower() for span in spans]
        found: list[Mention] = []
        at = 0
        while at < len(words):
            size, targets = self._match(words[at : at + self._longest])
            start, end = spans[at].start(), spans[at + size - 1].end()
            found += [Mention(start, end, *target) for target in sorted(targets, key=str)]
            at += size
        return found

    def _match(self, words: list[str]) -> tuple[int, set[Target]]:
        for size in range(len(words), 0, -1):
            if targets := self._forms.get(tuple(words[:size])):
                return size, targets
        word = words[0]
        if len(word) >= 4 and word.isalpha() and not self._is_word(word):
            typo = process.extractOne(word, self._singles, scorer=OSA.distance, score_cutoff=1)
            ending = next((single for single in self._singles if word.endswith(single)), None)
            if near := (typo[0] if typo else ending):
                return 1, self._forms[(near,)]
        return 1, set()

    def _claim(
        self,
        targets: dict[Target, tuple[str, ...]],
        loosen: Callable[[Form], list[Form]],
        *,
        shared: bool,
    ) -> None:
        claims: dict[Form, set[Target]] = defaultdict(set)
        for target, names in targets.items():
            for name in filter(None, map(_form, names)):
                for form in loosen(name):
                    for inflected in _inflections(form):
                        claims[inflected].add(target)
        for form, owners in claims.items():
            if shared or len(owners) == 1:
                self._forms.setdefault(form, owners)

    def _parts(self, form: Form) -> list[Form]:
        """The telling words of a phrase, or the halves of a compound such as "firewood"."""
        if len(form) > 1:
            # A bare figure, as in "net 60", could be any other term's.
            return [(w,) for w in form if w not in THESAURUS["common"] and not w.isdigit()]
        word = form[0]
        for cut in range(4, len(word) - 3):
            head, tail = word[:cut], word[cut:]
            if self._is_word(head) and self._is_word(tail):
                return [(head, tail), (tail,)]
        return []

    def _synonyms_of_parts(self, form: Form) -> list[Form]:
        return [synonym for part in self._parts(form) for synonym in _synonyms(part)]


def _form(name: str) -> Form:
    return tuple(WORD.findall(name.lower()))


def _synonyms(form: Form) -> list[Form]:
    spellings = set(_inflections(form))
    groups = ([_form(word) for word in group] for group in THESAURUS["groups"])
    return [word for group in groups if spellings.intersection(group) for word in group]


def _inflections(form: Form) -> Iterator[Form]:
    *head, word = form
    yield form
    if len(word) < 3 or word.isdigit():
        return
    stem = re.sub(r"ies$", "y", word) if word.endswith("ies") else re.sub(r"(?<!s)s$", "", word)
    plural = re.sub(r"(?<![aeiou])y$", "ie", stem) + ("es" if stem[-1] in "sxh" else "s")
    for variant in {stem, plural, stem + "s", word + "es" if word[-1] == "s" else word}:
        yield (*head, variant)
    if stem in THESAURUS["verbs"]:
        yield (*head, stem + "ing")
