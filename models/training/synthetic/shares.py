"""Talks that divide goods, or one sum."""

from random import Random

from engine.game import Issue, Offer
from engine.wording import share_of, spoken
from models.training.lessons import Labels, Lesson, right
from models.training.synthetic.grammar import RULES
from models.training.synthetic.talk import Talk


class GoodsTalk(Talk):
    def __init__(self, rng: Random) -> None:
        names = rng.sample(RULES["goods"], rng.choices([2, 3, 4, 5], [2, 8, 2, 1])[0])
        sizes = rng.choice([[3], [1, 1, 2, 2, 3, 4], [1, 2, 3, 4, 5, 6], [4, 6, 10, 12, 20]])
        issues = [Issue(name=name, kind="share", total=rng.choice(sizes)) for name in names]
        super().__init__(rng, issues, [0] * len(issues))
        self.countable = rng.random() < 0.6

    def _total(self, index: int) -> int:
        return int(self.issues[index].total or 0)

    def _wish(self) -> dict[int, int]:
        """What the speaker would keep: more of what matters more."""
        order, kept = self.felt_order(), {}
        for index in self.rng.sample(order, len(order)):
            share = 0.95 - 0.8 * order.index(index) / (len(order) - 1) + self.rng.gauss(0, 0.27)
            kept[index] = round(min(max(share, 0), 1) * self._total(index))
        return kept

    def _quantity(self, index: int, count: int) -> str:
        total, name = self._total(index), self.name(index)
        many = name + "s" * self.countable
        forms = ["{n} {x}"] * 6 + ["{n} of the {xs}", "{n} (packs|units|boxes|packages) of {xs}"]
        forms += ["({x} {n}|{n}x {x}|just {n} {x}|only {n} {x})"]
        if count == 0:
            forms = ["no {xs}", "no {xs}", "0 {xs}", "zero {xs}", "none of the {xs}"]
        elif count == total == 1:
            forms += ["the {x}"] * 12 + ["{x}", "a {x}"]
        elif count == total:
            forms += ["(all the|all of the|all|all {n}|all {n} of the|the {n}) {xs}"] * 9
            forms += ["the {xs}"] * 7 + ["{xs}"] * 2 + ["both (of the |){xs}"] * 6 * (total == 2)
        elif count == 1:
            forms += ["(a|a|a single|one of the) {x}"] * 4
        if 0 < count <= total in (3, 4):
            forms += [f"{count}(/|/| out of ){total} (of the |){{xs}}"]
        if count * 2 == total:
            forms += ["half (of |)the {xs}"] * 2
        thing = name if count == 1 else many
        return self.writer.fill(
            self.rng.choice(forms), n=self.writer.count(count), x=thing, xs=many
        )

    def _list(self, counts: dict[int, int]) -> str:
        sizes = set(counts.values())
        if len(counts) > 1 and len(sizes) == 1 and self.writer.chance(0.5) and 0 not in sizes:
            names = self.writer.listed([self.name(index) for index in counts])
            everything = len(counts) == len(self.issues)
            form = "{n} of (each|everything|each item)" if everything else "{n} each of {x}"
            return self.writer.fill(form, n=self.writer.count(sizes.pop()), x=names)
        parts = [self._quantity(index, count) for index, count in counts.items()]
        others = list(counts.values())[1:]
        alike = len(counts) == len(self.issues) > 2 and len(set(others)) == 1 and others[0] > 0
        if alike and self.writer.chance(0.5):
            form = (
                "{n} (each of the others|of each of the others|of everything else|of the other two)"
            )
            parts[1:] = [self.writer.fill(form, n=self.writer.count(others[0]))]
        return self.writer.listed(parts)

    def _as_offer(self, kept: dict[int, int]) -> Offer:
        return {self.name(i): share_of(self.issues[i], n, self.by) for i, n in kept.items()}

    def offer(self) -> None:
        kept, writer = self._wish(), self.writer
        zeros = writer.chance(0.12)
        mine = {i: n for i, n in kept.items() if n or zeros}
        yours = {i: self._total(i) - n for i, n in kept.items() if n < self._total(i) or zeros}
        if not mine or not yours:
            return
        rule = self.rng.choices(["goods_both", "goods_mine", "goods_yours"], [6, 2.5, 1])[0]
        slots = {"a": self._list(mine), "b": self._list(yours)}
        labels: Labels = {}
        even = [i for i, n in kept.items() if n * 2 == self._total(i)]
        tail = ""
        if rule == "goods_both":
            style = self.rng.choices(["full", "a", "b", "once", "even"], [4, 1.3, 3, 3, 2])[0]
            if style in slots:
                slots[style] = writer.say("rest")
            elif style != "full":
                # Each good is named on one side only, as in "two of this for one of that".
                shared = even[:1] if style == "even" else []
                first = {i for i in mine if i not in yours or writer.chance(0.5)} - set(shared)
                a = {i: n for i, n in mine.items() if i in first}
                b = {i: n for i, n in yours.items() if i not in first and i not in shared}
                if a and b:
                    slots = {"a": self._list(a), "b": self._list(b)}
                    tail = "".join(
                        f", and {writer.say('goods_even', x=self.name(i))}" for i in shared
                    )
        elif self.state.table:
            # After an earlier offer, a good left out may be conceded or may stay as it was.
            said = mine if rule == "goods_mine" else yours
            whole = self._as_offer(kept)
            labels = {i: right(None, whole[self.name(i)]) for i in kept if i not in said}
        asides = [self.preference()[:-1]] if writer.chance(0.15) else []
        if writer.chance(0.1):
            asides.append(self._denial())
        text = writer.dress(writer.say(rule, **slots) + tail, asides)
        if writer.chance(0.04):
            text = writer.dress(spoken(self.terms, self._as_offer(kept), self.by), [])
            labels = {}
        self.add(text, "offer", self._as_offer(kept), labels)

    def _denial(self) -> str:
        index = self.rng.randrange(len(self.issues))
        said = self._quantity(index, self.rng.randint(1, self._total(index)))
        return self.writer.say("goods_denied", b=said)

    def deny(self) -> None:
        self.add(
            self._denial() + ".",
            labels={"act": right("talk", "reject"), "topic": right("none", "why")},
        )

    def amend(self) -> None:
        if not self.state.table:
            return
        index = self.rng.choice(self.felt_order()[:2])
        held = int(share_of(self.issues[index], self.state.table[self.name(index)], self.by))
        change = self.rng.choice([1, 1, 1, 2, -1, -1])
        if not 0 < held + change <= self._total(index):
            return
        if self.writer.chance(0.5):
            rule = "goods_more_mine" if change > 0 else "goods_more_yours"
            text = self.writer.say(rule, d=self.writer.count(abs(change)), x=self.name(index))
        else:
            text = self.writer.say("goods_change", a=self._quantity(index, held + change))
        self.add(self.writer.dress(text, []), "offer", self._as_offer({index: held + change}))


class PotTalk(Talk):
    def __init__(self, rng: Random) -> None:
        self.total = rng.choice([10, 100, 100, 100, 500, 1000, 1000, 10_000, 1_000_000])
        name = rng.choice(["money", "pot", "prize", "profit"])
        super().__init__(rng, [Issue(name=name, kind="share", total=self.total)], [0])

    def offer(self) -> None:
        percent = self.rng.choice([10, 5, 5, 1] if self.total > 10 else [10])
        percent *= self.rng.randint(30 // percent, 90 // percent)
        rules = ["pot_mine", "pot_yours", "pot_both", "pot_even"]
        rule = self.rng.choices(rules, [3, 3, 4, 1.3])[0]
        percent = 50 if rule == "pot_even" else percent
        relative = self.writer.chance(0.2)

        def said(part: float) -> str:
            return (
                f"{part:g}%"
                if relative
                else self.writer.money(self.total * part / 100, clipped=False)
            )

        text = self.writer.say(rule, a=said(percent), b=said(100 - percent))
        refused = self.writer.say("pot_denied", b=said(self.rng.choice([10, 20, 95])))
        kept = self.total * percent / 100
        own = self.state.trails[self.by].last.get(self.name(0))
        value = share_of(self.issues[0], kept, self.by)
        if own is not None and self.answerable and self.writer.chance(0.2):
            other = float(self.state.table[self.name(0)])
            text = self.writer.say("price_split", o="yours", m="mine")
            value = (float(own) + other) / 2
        if self.writer.chance(0.12):
            self.add(refused + ".", labels={"act": right("talk", "reject")})
        elif value != self.state.table.get(self.name(0)):
            asides = [refused] * self.writer.chance(0.2)
            self.add(self.writer.dress(text, asides), "offer", {self.name(0): value})


def goods_lesson(rng: Random) -> Lesson:
    talk = GoodsTalk(rng)
    talk.play(rng.choice([0, 1, 2, 2]), {talk.state_preference: 2, talk.exchange: 4})
    kinds = {
        talk.offer: 10, talk.amend: 2.5, talk.deny: 1, talk.answer: 3, talk.chat: 1,
        talk.state_preference: 1.5, talk.exchange: 0.5,
    }  # fmt: skip
    talk.play(rng.randint(3, 6), kinds)
    return talk.lesson(0.5)


def pot_lesson(rng: Random) -> Lesson:
    talk = PotTalk(rng)
    talk.play(rng.randint(3, 5), {talk.offer: 6, talk.answer: 2, talk.chat: 1})
    return talk.lesson(0)
