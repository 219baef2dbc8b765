"""A generated talk in the making, and the turns that fit any kind of game."""

from collections.abc import Callable
from random import Random

from engine.game import Act, Issue, Negotiation, Offer, Pref, Side, Turn
from engine.state import Move, State, advance
from engine.view import terms_of
from engine.wording import spoken
from models.training.lessons import Labels, Lesson, right
from models.training.synthetic.grammar import Writer

TOPICS = {
    "greeting": "greeting",
    "ask_limit": "limit",
    "ask_why": "why",
    "ask_priorities": "priorities",
    "other_question": "other question",
    "ok_question": "other question",
    "stall": "none",
}


class Talk:
    def __init__(self, rng: Random, issues: list[Issue], high: list[int]) -> None:
        """`high` gives, per issue, the seat that wants its figure high."""
        self.rng, self.writer, self.issues = rng, Writer(rng), issues
        first, second = (
            Side(
                prefs={
                    issue.name: Pref(wants="high" if wants == seat else "low")
                    for issue, wants in zip(issues, high, strict=True)
                }
            )
            for seat in (0, 1)
        )
        self.game = Negotiation(issues=tuple(issues), sides=(first, second))
        self.terms = terms_of(self.game)
        self.state = State()
        self.by = rng.randrange(2)
        self.orders = {s: tuple(rng.sample(range(len(issues)), len(issues))) for s in (0, 1)}
        # Some talks are formal: offers come through an editor, with no words.
        self._formal = len(issues) > 1 and rng.random() < 0.12
        self._turns: list[Turn] = []
        self._labels: list[Labels] = []
        self._moves: list[Move] = []

    def add(
        self,
        text: str,
        act: Act | None = None,
        offer: Offer | None = None,
        labels: Labels | None = None,
    ) -> None:
        """Record a turn. `labels` replace the ones that follow from its move."""
        known: Labels = {"act": right(act or "talk"), "topic": right("none", weight=0.3)}
        for index, issue in enumerate(self.issues):
            current = self.state.table.get(issue.name)
            value = (offer or {}).get(issue.name)
            if value is None:
                restated = act in ("offer", "accept") and current is not None
                known[index] = right(None, current) if restated else right(None)
            else:
                known[index] = right(value)
        move = Move(self.by, act, offer, stated=False, confidence=self.rng.uniform(0.8, 1))
        formal = self._formal and act is not None
        words = Turn(by=self.by, text=self.writer.roughen(text))
        self._turns.append(Turn(by=self.by, act=act, offer=offer) if formal else words)
        self._labels.append(known | (labels or {}))
        self._moves.append(move)
        self.state = advance(self.game.rules, self.state, move)
        if self.writer.chance(0.93):
            self.by = 1 - self.by

    def play(self, turns: int, kinds: dict[Callable[[], None], float]) -> None:
        while len(self._turns) < turns and self.state.status != "ended":
            self.rng.choices(list(kinds), list(kinds.values()))[0]()

    def lesson(self, belief_weight: float) -> Lesson:
        game = self.game.model_copy(update={"turns": tuple(self._turns)})
        orders = self.orders if len(self.issues) > 1 else {}
        return Lesson(game, self._labels, self._moves, None, orders, belief_weight)

    @property
    def answerable(self) -> bool:
        return self.state.table_by == 1 - self.by and self.state.status == "open"

    def chat(self) -> None:
        rule = self.rng.choices(list(TOPICS), [1, 1.5, 0.7, 1, 1.5, 3, 4])[0]
        if self.state.status == "agreed":
            text = self.writer.say("afterwards")
            return self.add(text, labels={"act": right("talk", "accept")})
        text = self.writer.say(rule)
        if rule.startswith("ask") and self.writer.chance(0.4):
            text = f"{self.writer.fill('(<filler>|<hello>)')} {text}"
        return self.add(text, labels={"topic": right(TOPICS[rule])})

    def answer(self) -> None:
        if not self.answerable:
            return
        fresh = self.state.last is not None and self.state.last.act == "offer"
        rule = self.rng.choices(["accept", "bare_yes", "reject", "quit"], [5, fresh, 4, 2.5])[0]
        acts: dict[str, Act] = {"reject": "reject", "quit": "quit"}
        text = self.writer.say(rule)
        if (
            rule == "accept"
            and len(self.state.table) == len(self.issues)
            and self.writer.chance(0.4)
        ):
            terms = spoken(self.terms, self.state.table, self.by)
            text = self.writer.fill("<agree>(:|,|.| -) {t}(.|. <afterwards>.)", t=terms)
        self.add(text, acts.get(rule, "accept"))

    def name(self, index: int) -> str:
        return self.issues[index].name

    def _subject(self, index: int) -> str:
        return self.writer.fill("(the |){x}", x=self.name(index))

    def felt_order(self) -> tuple[int, ...]:
        """The speaker's priorities; people also posture and change their minds."""
        order = self.orders[self.by]
        return tuple(self.rng.sample(order, len(order))) if self.writer.chance(0.15) else order

    def preference(self) -> str:
        order, say = self.felt_order(), self.writer.say
        first, later = sorted(self.rng.sample(range(len(order)), 2))
        low = self.rng.choice(order[(len(order) + 1) // 2 :][-2:] + order[-1:])
        top = say("it_matters", x=self._subject(order[0]))
        least = say("it_matters_little", x=self._subject(low))
        second = say("it_is_second", x=self._subject(order[1]))
        both = say("compare", x=self._subject(order[first]), y=self._subject(order[later]))
        texts = [top, least, both, f"{top}, and {least}", f"{least}, but {top}", f"{top}. {second}"]
        x, y, z = (self.name(order[rank]) for rank in (0, 1, -1))
        texts.append(say("ranking", x=x, y=y, z=z))
        return self.rng.choices(texts, [5, 3, 2, 1, 1, 1, 1.2 * (len(order) > 2)])[0] + "."

    def state_preference(self) -> None:
        self.add(self.writer.fill("(<filler> |<hello> |||){x}", x=self.preference()))

    def exchange(self) -> None:
        """A question or claim about one issue, and a reply that does not name it."""
        asker, say = self.by, self.writer.say
        if self.writer.chance(0.2):
            end = self.rng.choice([0, 0, -1])
            question = f"What (matters|do you need|do you care about) {'least' if end else 'most'}?"
            self.add(self.writer.fill(question), labels={"topic": right("priorities")})
            self.by = 1 - asker
            self.add(say("bare_issue", x=self.name(self.felt_order()[end])))
            return
        rule = self.rng.choice(["ask_issue", "ask_issue", "ask_spare", "it_matters", "about_you"])
        index = self.rng.randrange(len(self.issues))
        if rule in ("it_matters", "about_you"):
            index = self.felt_order()[0] if rule == "it_matters" else index
        topic = right("priorities" if rule.startswith("ask") else "none")
        self.add(say(rule, x=self._subject(index)), labels={"topic": topic})
        self.by = 1 - asker
        rank = self.felt_order().index(index) / (len(self.issues) - 1)
        cares = rank < self.rng.uniform(0.05, 0.8)
        if rule == "it_matters" and rank in (0, 1):
            self.add(say("me_too" if cares else "not_for_me"))
        elif rule.startswith("ask"):
            self.add(say("answer_yes" if cares == (rule == "ask_issue") else "answer_no"))
