"""Which messages of a pasted or imported chat are new."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

from engine.game import Turn

# With no times to go by, a shorter run of text, such as "ok", may match by chance.
TELLING = 25
Key = tuple[int, str, str]


def additions(
    known: Sequence[Turn], removed: Sequence[Turn], chat: Sequence[Turn]
) -> list[tuple[int | None, Turn]]:
    """Each new turn, with the index at which to insert it in turn; None is the end."""
    deleted, found = Counter(map(_key, removed)), list[tuple[int | None, Turn]]()
    at = 0
    for old, new, size in [*_matches(known, chat), (len(known), len(chat), 0)]:
        for turn in chat[at:new]:
            if deleted[_key(turn)] > 0:
                deleted[_key(turn)] -= 1
            else:
                found.append((None if old == len(known) else old + len(found), turn))
        at = new + size
    return found


def _matches(known: Sequence[Turn], chat: Sequence[Turn]) -> list[tuple[int, int, int]]:
    old, new = ([*map(_key, turns)] for turns in (known, chat))
    timed = {*old} & {*new}
    if not any(key[2] for key in new):
        old = [(by, text, "") for by, text, _ in old]
    new = [key if key in timed else (*key[:2], "") for key in new]
    return [
        (a, b, size)
        for a, b, size in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
        if size
        and (
            any(key[2] for key in new[b : b + size])
            or sum(len(key[1]) for key in new[b : b + size]) >= TELLING
            or (a + size == len(old) and (b == 0 or a == 0))
        )
    ]


def _key(turn: Turn) -> Key:
    """Times that Parley stamped carry a zone and say nothing of the chat's own.

    Day and month are sorted, since a longer export may settle which of them came first.
    """
    at = "" if (turn.at or "").endswith("+00:00") else turn.at
    stamp = f"{at[:4]}{sorted((at[5:7], at[8:10]))}{at[11:16]}" if at else ""
    # A move that was set beside the words, as in a spreadsheet, is part of what was said.
    move = str(turn.offer or turn.act) if turn.stated and (stamp or not turn.at) else ""
    return turn.by, " ".join(f"{turn.text or ''} {move}".split()), stamp
