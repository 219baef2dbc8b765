"""Everything that a message could mean. A learned chooser picks one candidate per question."""

from bisect import bisect
from collections.abc import Hashable, Iterator
from typing import NamedTuple, get_args

from engine.game import Value
from engine.ports import Topic
from engine.state import State
from engine.view import Terms
from models.text.message import Message

ACTS = ("talk", "offer", "accept", "reject", "quit")
LIKING = ("likes", "dislikes", "neutral")
DISTANCES = (-12, -7, -4.5, -3.5, -2.5, -1.5, 0, 1.5, 2.5, 3.5, 4.5, 7, 12)


class Candidate(NamedTuple):
    # "act", "topic", an issue's index, or (issue, option) for how the option is spoken of.
    question: Hashable
    # For an issue, None means that the message leaves it as it was.
    answer: Value | None
    # The two tokens that the reading rests on.
    anchor: int
    link: int
    # The first feature names the kind of reading.
    features: tuple[str, ...]


class Scene(NamedTuple):
    terms: Terms
    state: State
    by: int
    message: Message

    @property
    def standing(self) -> str:
        """Whose offer is on the table, and how fresh it is."""
        state = self.state
        if state.table_by is None:
            return "table:empty"
        fresh = state.last is not None and state.last.act == "offer"
        stage = state.status if state.status != "open" else "fresh" if fresh else "stale"
        return f"table:{'own' if state.table_by == self.by else 'other'}:{stage}"

    def against_table(self, index: int, value: Value | None) -> str:
        current = self.state.table.get(self.terms.names[index])
        return "value:" + ("first" if current is None else "same" if current == value else "new")


def distance(anchor: int, link: int) -> str:
    return f"distance:{bisect(DISTANCES, link - anchor)}" if link else "distance:unlinked"


def nearest(at: int, places: list[int]) -> int:
    return min(places, key=lambda place: abs(place - at - 0.5), default=0)


def whole_message(scene: Scene) -> Iterator[Candidate]:
    """What the message does, what it asks, and how it speaks of each option."""
    message = scene.message
    said = {value for _, number in message.numbers for value in number.values}
    echo = "none" if not said else "echo" if said & set(scene.state.table.values()) else "other"
    for act in ACTS:
        features = (f"act:{act}", f"{act}:{scene.standing}", f"{act}:numbers:{echo}")
        yield Candidate("act", act, 0, 0, features)
    for topic in get_args(Topic):
        yield Candidate("topic", topic, 0, 0, (f"topic:{topic}",))
    for at, index, option in message.options:
        for liking in LIKING:
            yield Candidate((index, option), liking, at, 0, (f"option:{liking}",))


def unchanged(scene: Scene, index: int) -> Candidate:
    kind = scene.terms.issues[index].kind
    named = scene.message.named[index]
    features = (f"unchanged:{kind}", scene.standing, scene.against_table(index, None))
    return Candidate(index, None, 0, named[-1] if named else 0, (*features, f"named:{bool(named)}"))
