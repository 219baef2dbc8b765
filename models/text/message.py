"""A message as the encoder sees it: tokens, with the places of its numbers and mentions."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from tokenizers import Tokenizer

from engine.game import Issue
from engine.numbers import Number, find_numbers
from engine.quotes import SENTENCE, fresh_text
from models.text.mentions import THESAURUS, Mention, MentionFinder

# Goods are renamed before encoding, so that nothing learned depends on what they are.
STAND_INS = ("rice", "salt", "coal", "tea", "rope", "soap", "oil", "cloth")
PLAIN, ISSUE, OPTION, NUMBER = range(4)
MAX_TOKENS = 1024
MAX_NUMBERS = 48
# Past this many characters, sentences in the middle are read only if they name something.
BRIEF = 400


@dataclass(frozen=True, eq=False)
class Message:
    """Positions are token indices. Index 0 stands for the whole message."""

    ids: list[int]
    kinds: list[int]
    numbers: list[tuple[int, Number]]
    # Per issue: where it is named.
    named: list[list[int]]
    options: list[tuple[int, int, str]]
    wildcards: list[int]
    question: bool
    # Whether part of the text was too much to read.
    cut: bool


class Parser:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self._tokenizer = tokenizer
        self._finder = lru_cache(64)(lambda issues: MentionFinder(issues, self._is_word))
        self._wildcards = {tokenizer.token_to_id(word) for word in THESAURUS["wildcards"]}
        self._ends = [tokenizer.token_to_id(token) or 0 for token in ("[CLS]", "[SEP]")]

    def parse(
        self, issues: tuple[Issue, ...], text: str, stand_ins: Sequence[str] = STAND_INS
    ) -> Message:
        finder = self._finder(issues)
        text = _shorten(fresh_text(text), finder)
        mentions = finder.find(text)
        numbers = find_numbers(text)
        # Cutting the text at every span gives each its first token without offset arithmetic.
        spans: list[Mention | Number] = [*mentions, *numbers]
        edges = sorted({0, len(text)} | {edge for s in spans for edge in (s.start, s.end)})
        pieces = {start: text[start:end] for start, end in pairwise(edges)}
        kinds = {number.start: NUMBER for number in numbers}
        goods: dict[int, str] = {}
        for mention in mentions:
            kinds[mention.start] = OPTION if mention.option else ISSUE
            if issues[mention.issue].kind == "share":
                name = goods.setdefault(mention.issue, stand_ins[len(goods) % len(stand_ins)])
                plural = text[mention.end - 1] in "sS"
                pieces[mention.start] = f"{name}s" if plural else name
        encode = self._tokenizer.encode
        tokens = [encode(piece, add_special_tokens=False).ids for piece in pieces.values()]
        starts = dict(zip(pieces, accumulate(map(len, tokens), initial=1), strict=False))
        body = [token for piece in tokens for token in piece]
        marks = [
            kinds.get(s, PLAIN) for s, piece in zip(pieces, tokens, strict=True) for _ in piece
        ]
        cut = len(body) > MAX_TOKENS or len(numbers) > MAX_NUMBERS
        ids = [self._ends[0], *body[:MAX_TOKENS], self._ends[1]]
        readable = bisect_right(list(starts.values()), len(ids) - 2)
        at = dict(list(starts.items())[:readable])
        mentions = [mention for mention in mentions if mention.start in at]
        return Message(
            ids=ids,
            kinds=[PLAIN, *marks[:MAX_TOKENS], PLAIN],
            numbers=[(at[n.start], n) for n in numbers[:MAX_NUMBERS] if n.start in at],
            named=[
                [at[m.start] for m in mentions if m.issue == index and not m.option]
                for index in range(len(issues))
            ],
            options=[(at[m.start], m.issue, m.option) for m in mentions if m.option],
            wildcards=[i for i, token in enumerate(ids) if token in self._wildcards],
            question="?" in text,
            cut=cut,
        )

    def _is_word(self, word: str) -> bool:
        return self._tokenizer.token_to_id(word) is not None


def _shorten(text: str, finder: MentionFinder) -> str:
    if len(text) <= BRIEF:
        return text
    sentences = [sentence for sentence in SENTENCE.split(text) if sentence]
    return " ".join(
        sentence
        for index, sentence in enumerate(sentences)
        if not 3 <= index < len(sentences) - 3 or find_numbers(sentence) or finder.find(sentence)
    )
