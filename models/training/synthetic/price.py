"""Haggles over one figure."""

from math import floor, log10
from random import Random

from engine.game import Issue
from models.training.lessons import Lesson, right
from models.training.synthetic.grammar import Slot
from models.training.synthetic.talk import Talk


class PriceTalk(Talk):
    def __init__(self, rng: Random) -> None:
        size = 10 ** rng.uniform(1.3, 5.3)
        self.step = 10.0 ** (floor(log10(size)) - 1) * rng.choice([0.1, 0.5, 0.5, 1])
        self.step = max(self.step, rng.choice([0.5, 1, 1, 1]))
        self.listed = self._round(size)
        bounded = rng.random() < 0.25
        issue = Issue(
            name=rng.choice(["price", "price", "price", "salary", "rent", "fee"]),
            kind="number",
            reference=self.listed if rng.random() < 0.75 else None,
            min=self._round(size * rng.uniform(0, 0.5)) if bounded else None,
            max=self._round(size * rng.uniform(1.1, 1.6)) if bounded else None,
            unit=rng.choice(["$", None, None]),
        )
        self.seller = rng.randrange(2)
        super().__init__(rng, [issue], [self.seller])

    def _round(self, value: float) -> float:
        return max(round(value / self.step), 1) * self.step

    def _last(self, seat: int) -> float | None:
        value = self.state.trails[seat].last.get(self.name(0))
        return None if value is None else float(value)

    def _next_price(self) -> float:
        own, other = self._last(self.by), self._last(1 - self.by)
        selling = self.by == self.seller
        start = own or self.listed * self.rng.uniform(*((0.85, 1.1) if selling else (0.2, 0.9)))
        goal = other or self.listed * (0.75 if selling else 0.95)
        price = self._round(
            start + (goal - start) * self.rng.uniform(0 if own is None else 0.1, 0.6)
        )
        if own is None and selling and self.writer.chance(0.3):
            price = self.listed
        return price + self.step if price == other else price

    def _slots(self, price: float | None = None) -> dict[str, Slot]:
        money = self.writer.money

        def some(low: float, high: float) -> str:
            value = self._round(self.listed * self.rng.uniform(low, high))
            return money(value + self.step * (value == price))

        own, other = self._last(self.by), self._last(1 - self.by)
        return {
            "p": lambda: money(price or 0),
            "o": lambda: money(other) if other and self.writer.chance(0.8) else some(0.4, 1.1),
            "m": lambda: money(own) if own else some(0.5, 1.1),
            "r": lambda: money(self.listed),
            "z": lambda: some(0.5, self.rng.choice([1.0, 1.2, 2.6])),
            "w": lambda: some(1, 1.5),
            "d": lambda: some(0.03, 0.4),
            # A measure that could pass for a price.
            "n": lambda: f"{self.listed * self.rng.uniform(0.4, 1.1):.0f}",
        }

    def _asides(self, slots: dict[str, Slot]) -> list[str]:
        rules = self.rng.choices(
            ["price_aside", "not_a_price", "price_denied", "price_listed", "refuse"],
            [4, 4, 4, 0.7, 1],
            k=self.rng.choices([0, 1, 2], [4, 5, 1])[0],
        )
        return [self.writer.say(rule, **slots) for rule in rules]

    def _offer(self, text: str, price: float) -> None:
        self.add(text, "offer", {self.name(0): round(price, 6)})

    def offer(self) -> None:
        price = self._next_price()
        slots = self._slots(price)
        role = "price_seller" if self.by == self.seller else "price_buyer"
        rules = ["price_any", role, "price_instead", "price_yes_but"]
        rule = self.rng.choices(rules, [5, 5, self.state.offers > 0, self.answerable * 1.2])[0]
        self._offer(self.writer.dress(self.writer.say(rule, **slots), self._asides(slots)), price)

    def relative(self) -> None:
        own, other = self._last(self.by), self._last(1 - self.by)
        selling = self.by == self.seller
        listed = self.issues[0].reference
        bases = {
            "price_down_own" if selling else "price_up_own": own or (listed if selling else None),
            "price_up_other" if selling else "price_down_other": other
            or (None if selling else listed),
            "price_move": own,
        }
        rule = self.rng.choices(list(bases), [5, 2.5, 0.7])[0]
        base = bases[rule]
        if base is None:
            return
        change = self._round(base * self.rng.uniform(0.02, 0.2))
        said = self.writer.money(change, clipped=False)
        if self.writer.chance(0.2):
            percent = self.rng.choice([2, 3, 5, 10, 10, 15, 20, 25])
            change, said = base * percent / 100, self.writer.fill(f"{percent}(%|%| percent)")
        down = "down" in rule or (rule == "price_move" and selling)
        text = self.writer.dress(self.writer.say(rule, d=said), self._asides(self._slots())[:1])
        self._offer(text, base - change if down else base + change)

    def unnumbered(self) -> None:
        own, other = self._last(self.by), self._last(1 - self.by)
        if own and other and own != other:
            slots = {"o": self.writer.money(other), "m": self.writer.money(own)}
            rule = self.rng.choices(["price_split", "price_hold"], [3, 1])[0]
            text = self.writer.dress(self.writer.say(rule, **slots), [])
            self._offer(text, (own + other) / 2 if rule == "price_split" else own)
        elif self.by != self.seller and self.issues[0].reference and self.writer.chance(0.08):
            self._offer(self.writer.say("price_list"), self.listed)

    def no_offer(self) -> None:
        rule = self.rng.choice(["price_denied", "price_denied", "price_aside", "not_a_price"])
        text = self.writer.fill(f"(<filler> |||)<{rule}>(.|!|)", **self._slots())
        if rule == "price_denied" and self.answerable:
            self.add(text, "reject")
        else:
            self.add(text, labels={"act": right("talk", "reject")})

    def echo(self) -> None:
        """The figure on the table said again, to accept it or only to ask about it."""
        if self.answerable:
            said = self.writer.money(float(self.state.table[self.name(0)]))
            if self.writer.chance(0.6):
                self.add(self.writer.say("price_accept", o=said), "accept")
            else:
                topic = right("why", "limit", "other question", "none")
                self.add(self.writer.say("price_query", o=said), labels={"topic": topic})


def price_lesson(rng: Random) -> Lesson:
    talk = PriceTalk(rng)
    kinds = {
        talk.offer: 10, talk.relative: 3.5, talk.unnumbered: 4, talk.no_offer: 3.5,
        talk.echo: 2.5, talk.answer: 6, talk.chat: 3,
    }  # fmt: skip
    talk.play(rng.randint(4, 8), kinds)
    return talk.lesson(0)
