"""A message as a bag of hashed words, for the forecaster."""

import re
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

BUCKETS = 2**13
SLOTS = 96
TOKEN = re.compile(r"[^\W\d_]+|\d[\d.,]*|[!?]")


@lru_cache(64)
def word_ids(text: str) -> tuple[int, ...]:
    """Up to `SLOTS` ids, padded with 0. Figures all look alike, so that none can be learned."""
    tokens = ["#" if token[0].isdigit() else token for token in TOKEN.findall(text[:4000].lower())]
    pairs = map(" ".join, pairwise(tokens))
    found = dict.fromkeys(1 + crc32(item.encode()) % (BUCKETS - 1) for item in (*tokens, *pairs))
    ids = tuple(found)[:SLOTS]
    return ids + (0,) * (SLOTS - len(ids))
