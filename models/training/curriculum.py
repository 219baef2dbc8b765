"""What the text model is taught, from the corpora and the generators."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from engine.game import Negotiation
from engine.numbers import find_numbers
from engine.quotes import SENTENCE
from models.splits import held_out
from models.training import real_lessons
from models.training.lessons import Lesson
from models.training.synthetic.price import price_lesson
from models.training.synthetic.shares import goods_lesson, pot_lesson
from models.training.synthetic.terms import terms_lesson

Corpora = Mapping[str, list[Negotiation]]
GENERATORS = {price_lesson: 38, goods_lesson: 26, pot_lesson: 6, terms_lesson: 30}
FORMAL = 250


def generate(count: int, rng: Random) -> list[Lesson]:
    return [make(rng) for make in rng.choices(list(GENERATORS), list(GENERATORS.values()), k=count)]


def reading_lessons(corpora: Corpora, generated: int, real: float, rng: Random) -> list[Lesson]:
    """Generated talks, and the share `real` of the haggles. None of it is from CaSiNo."""
    haggles = [real_lessons.haggle_lesson(g) for g in corpora["craigslist"] if not held_out(g)]
    haggles = [lesson for lesson in haggles if lesson.game.turns]
    arena = (
        game for game in corpora["arena-open"] + corpora["arena-frontier"] if not held_out(game)
    )
    formal = list(filter(None, map(real_lessons.formal_lesson, arena)))
    chatter = [
        sentence
        for lesson in haggles
        for turn in lesson.game.turns[:3]
        for sentence in SENTENCE.split(turn.text or "")
        if 20 < len(sentence) < 110 and sentence[-1] in ".!" and not find_numbers(sentence)
    ]
    lessons = [_with_chatter(lesson, chatter, rng) for lesson in generate(generated, rng)]
    lessons += rng.sample(haggles, round(real * len(haggles)))
    lessons += rng.sample(formal, min(round(real * FORMAL), len(formal)))
    return rng.sample(lessons, len(lessons))


def priority_lessons(corpora: Corpora) -> list[Lesson]:
    lessons = [real_lessons.goods_lesson(game) for game in corpora["casino-train"]]
    shared = sum(lesson.orders[0][0] == lesson.orders[1][0] for lesson in lessons) / len(lessons)
    for lesson in lessons:
        rules = lesson.game.rules.model_copy(update={"shared_top": min(max(shared, 0.05), 0.95)})
        lesson.game = lesson.game.model_copy(update={"rules": rules})
    return lessons


def _with_chatter(lesson: Lesson, chatter: list[str], rng: Random) -> Lesson:
    """Real people bury an offer in small talk."""
    turns = list(lesson.game.turns)
    for index, (turn, move) in enumerate(zip(turns, lesson.moves or (), strict=True)):
        if turn.text and move.act == "offer" and chatter and rng.random() < 0.13:
            parts = [turn.text, *rng.choices(chatter, k=rng.choice([1, 1, 2]))]
            rng.shuffle(parts)
            turns[index] = turn.model_copy(update={"text": " ".join(parts)})
    return replace(lesson, game=lesson.game.model_copy(update={"turns": tuple(turns)}))
