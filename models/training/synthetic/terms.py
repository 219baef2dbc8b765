"""Talks over several terms, such as a job or a contract."""

from random import Random
from typing import Any

from engine.game import Issue, Offer, Value
from engine.wording import CURRENCIES, spoken
from models.training.lessons import Labels, Lesson, right
from models.training.synthetic.grammar import RULES
from models.training.synthetic.talk import Talk


def _issue(rng: Random, kind: dict[str, Any], name: str) -> Issue:
    if "options" in kind:
        options = rng.sample(kind["options"], min(rng.randint(2, 4), len(kind["options"])))
        return Issue(name=name, kind="choice", options=tuple(options))
    low, high, step = kind["range"]
    unit = rng.choice(kind["units"]) or None
    if unit and unit in name and rng.random() < 0.5:
        unit = None
    if rng.random() < 0.1:
        return Issue(name=name, kind="number", reference=(low + high) / 2, step=step, unit=unit)
    return Issue(name=name, kind="number", min=low, max=high, step=step, unit=unit)


class TermsTalk(Talk):
    def __init__(self, rng: Random) -> None:
        count = rng.choices([2, 3, 4, 5, 6], [2, 3, 4, 2, 1])[0]
        # One headline sum, so that a figure said without a name has one meaning.
        pool = RULES["issues"]
        drawn = [
            pool[rng.choice([0, 0, 2, 3])],
            *rng.sample([pool[1], pool[1], *pool[4:]], count - 1),
        ]
        named = {rng.choice(kind["names"]): kind for kind in rng.sample(drawn, count)}
        self.kinds = list(named.values())
        issues = [_issue(rng, kind, name) for name, kind in named.items()]
        super().__init__(rng, issues, [rng.randrange(2) for _ in issues])
        self.favourites = [[rng.choice(i.options or ("",)) for i in issues] for _ in (0, 1)]

    def name_said(self, index: int) -> str:
        issue = self.issues[index]
        return issue.name.split()[0] if issue.name.endswith(" days") else issue.name

    def _wish(self, index: int) -> Value:
        """The speaker holds out on what matters and gives way on the rest."""
        issue, order = self.issues[index], self.felt_order()
        care = 1 - order.index(index) / (len(order) - 1)
        if issue.options:
            seat = self.by if self.writer.chance(0.45 + 0.5 * care) else 1 - self.by
            return self.favourites[seat][index]
        low, high, step = self.kinds[index]["range"]
        conceded = (1 - care) * (0.25 + 0.15 * self.state.trails[self.by].count)
        place = min(max(0.85 - conceded + self.rng.gauss(0, 0.14), 0.03), 0.97)
        place = place if self.terms.directions[self.by][index] > 0 else 1 - place
        return float(low + round(place * (high - low) / step) * step)

    def _another(self, index: int, than: Value) -> Value:
        if self.issues[index].options:
            return self.rng.choice([o for o in self.issues[index].options if o != than])
        current = self.state.table.get(self.name(index))
        if current is not None and current != than:
            return current
        return float(than) + float(self.kinds[index]["range"][2]) * self.rng.randint(1, 5)

    def _amount(self, index: int, value: Value, *, clipped: bool = True) -> str:
        if isinstance(value, str):
            return value
        unit = self.kinds[index]["units"][0]
        if unit in CURRENCIES:
            return self.writer.money(value, clipped=clipped and value >= 30_000)
        longer = {"months": (12, "year"), "days": (7, "week")}.get(unit)
        if longer and value and value % longer[0] == 0 and self.writer.chance(0.5):
            count = value / longer[0]
            return f"{self.writer.count(count)} {longer[1]}{'s' * (count != 1)}"
        return f"{value:g}%" if unit == "%" else f"{self.writer.count(value)} {unit}"

    def _term(self, index: int, value: Value) -> str:
        kind, name = self.kinds[index], self.name(index)
        said = self._amount(index, value)
        if "bare" in kind and self.writer.chance(0.45):
            return self.writer.fill(self.rng.choice(kind["bare"]), v=said)
        if isinstance(value, str):
            return self.writer.say(
                f"term_{value}" if value in ("yes", "no") else "term_option", x=name, v=said
            )
        if value == 0 and self.issues[index].min == 0 and self.writer.chance(0.7):
            return f"no {name}"
        if kind["units"][0] in (*CURRENCIES, "%"):
            return self.writer.say("term_number", x=name, v=said)
        if name.endswith(" days") and self.writer.chance(0.5):
            return f"{self.writer.count(value)} {name}"
        return self.writer.say("term_count", x=self.name_said(index), v=said, n=f"{value:g}")

    def _some(self, most: int) -> list[int]:
        return self.rng.sample(
            range(len(self.issues)), self.rng.randint(1, min(most, len(self.issues)))
        )

    def _aside(self, rule: str, offer: Offer) -> str:
        index = self.rng.randrange(len(self.issues))
        value = offer.get(self.name(index), self._wish(index))
        if value in ("yes", "no"):
            return self.writer.say("terms_noise")
        return self.writer.say(rule, t=self._term(index, self._another(index, value)))

    def _send(self, core: str, offer: Offer, labels: Labels | None = None) -> None:
        rules = ["term_denied", "term_aside", "terms_noise"]
        asides = [self._aside(self.rng.choice(rules), offer)] if self.writer.chance(0.3) else []
        if self.writer.chance(0.12):
            asides.append(self.preference()[:-1])
        self.add(self.writer.dress(core, asides), "offer", offer, labels)

    def offer(self) -> None:
        whole = self.writer.chance(0.4 if self.state.table else 0.75)
        indices = (
            self.rng.sample(range(len(self.issues)), len(self.issues)) if whole else self._some(2)
        )
        offer = {self.name(i): self._wish(i) for i in indices}
        parts = [self._term(i, offer[self.name(i)]) for i in indices]
        listed = (
            spoken(self.terms, offer, self.by)
            if self.writer.chance(0.22)
            else self.writer.listed(parts)
        )
        rule = "terms_offer" if whole or self.writer.chance(0.4) else "terms_change"
        text = self.writer.say(rule, t=listed, lines="\n- ".join(parts))
        if not whole and self.state.table and self.writer.chance(0.3):
            text += " " + self.writer.say("terms_same")
        self._send(text, offer)

    def amend(self) -> None:
        """One term set or shifted, perhaps on condition of another."""
        index, *others = self._some(2)
        name, value = self.name(index), self._wish(index)
        base = self.state.table.get(name)
        if value in ("yes", "no"):
            return
        if isinstance(base, float) and self.writer.chance(0.55):
            change = self.kinds[index]["range"][2] * self.rng.choice(
                [1, 1, 2, 2, 3, 4, 5, -1, -2, -3]
            )
            # A request counts from the table, a concession from the speaker's own last figure.
            request = change * self.terms.directions[self.by][index] > 0
            who = self.writer.fill(
                "(could you|can you|please)" if request else "(we can|I can|I'll)"
            )
            value = change + (
                base if request else float(self.state.trails[self.by].last.get(name, base))
            )
            if value < 0:
                return
            said = self._amount(index, abs(change), clipped=False)
            text = self.writer.say(
                "term_up" if change > 0 else "term_down", x=self.name_said(index), d=said, who=who
            )
            if change > 0 and name.endswith(" days") and self.writer.chance(0.5):
                text = self.writer.fill(
                    "({who} add |)({n} more|{n} extra|another {n}) {x}",
                    who=who,
                    n=self.writer.count(change),
                    x=name,
                )
        else:
            said, old = (self._amount(index, v) for v in (value, self._another(index, value)))
            text = self.writer.say("term_set", x=name, v=said, u=old)
        offer = {name: value}
        for other in others:
            offer[self.name(other)] = self._wish(other)
            condition = self._term(other, offer[self.name(other)])
            if self.writer.chance(0.35):
                text = f"{self.writer.say('term_condition_first', t=condition)} {text}"
            else:
                text = f"{text} {self.writer.say('term_condition', t=condition)}"
        self._send(text, offer)

    def no_offer(self) -> None:
        rule = self.rng.choice(["term_denied", "term_aside"] * 2 + ["terms_noise"])
        self.add(self._aside(rule, {}) + ".", labels={"act": right("talk", "reject")})

    def lean(self) -> None:
        choices = [
            i
            for i, issue in enumerate(self.issues)
            if {"yes"}.isdisjoint(issue.options) and issue.options
        ]
        if not choices:
            return None
        index = self.rng.choice(choices)
        liked = self.favourites[self.by][index]
        disliked = str(self._another(index, liked))
        needed = self.felt_order()[0] == index
        likes = self.writer.say("option_needed" if needed else "option_liked", v=liked)
        dislikes = self.writer.say("option_disliked", v=disliked)
        # Naming a favourite is half a proposal, so either reading passes.
        good: Labels = {
            (index, liked): right("likes"),
            index: right(None, liked),
            "act": right("talk", "offer"),
        }
        bad: Labels = {(index, disliked): right("dislikes"), "act": right("talk", "reject")}
        neutral: Labels = {
            (index, disliked): right("neutral"),
            "topic": right("none", "priorities", "why"),
        }
        text, labels = self.rng.choice(
            [
                (f"{likes}.", good),
                (f"{dislikes}.", bad),
                (f"{dislikes}, {likes}.", bad | good),
                (self.writer.say("option_neutral", v=disliked), neutral),
            ]
        )
        if needed and labels is good and not self.issues[0].options and self.writer.chance(0.5):
            value = self._wish(0)
            text = f"{self.writer.say('terms_change', t=self._term(0, value))[:-1]}, but {text}"
            return self.add(
                text,
                "offer",
                {self.name(0): value, self.name(index): liked},
                {(index, liked): right("likes")},
            )
        return self.add(text, labels=labels)


def terms_lesson(rng: Random) -> Lesson:
    talk = TermsTalk(rng)
    kinds = {
        talk.offer: 7, talk.amend: 6, talk.no_offer: 2.5, talk.lean: 2.2, talk.answer: 3,
        talk.chat: 1, talk.state_preference: 3.5, talk.exchange: 2.5,
    }  # fmt: skip
    talk.play(rng.randint(4, 8), kinds)
    return talk.lesson(0.7)
