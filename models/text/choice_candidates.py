"""The options that a message could be offering on a `choice` issue."""

from collections.abc import Iterator

from models.text.candidates import Candidate, Scene, distance, nearest
from models.text.mentions import THESAURUS


def choice_candidates(scene: Scene, index: int) -> Iterator[Candidate]:
    named = scene.message.named[index]
    said = [(at, option) for at, issue, option in scene.message.options if issue == index]

    def candidate(kind: str, option: str, at: int) -> Candidate:
        link = nearest(at, named)
        features = (
            kind,
            distance(at, link),
            scene.against_table(index, option),
            scene.standing,
            f"options:{min(len(said), 3)}",
            f"polar:{option.lower() in THESAURUS['yes'] + THESAURUS['no']}",
        )
        return Candidate(index, option, at, link, features)

    for at, option in said[-12:]:
        yield candidate("option", option, at)
    for option in scene.terms.issues[index].options:
        for polarity in ("yes", "no"):
            if option.lower() in THESAURUS[polarity]:
                yield from (candidate(f"polar:{polarity}", option, at) for at in named[-3:])
