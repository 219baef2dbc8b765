"""What a deal is worth to a side whose preferences are known."""

from dataclasses import dataclass
from functools import cached_property

from engine.game import Issue, Offer, Pref, Side, Value
from engine.state import discount
from engine.view import Terms
from engine.wording import share_of

TOLERANCE = 1e-9


@dataclass(frozen=True)
class Valuer:
    terms: Terms
    seat: int
    side: Side

    def part(self, index: int, value: Value) -> float | None:
        """One issue's term of the sum, or None where the preferences do not give it."""
        issue, pref = self._issue(index)
        if issue.kind == "share":
            units = share_of(issue, value, self.seat)
            return None if pref.per_unit is None else pref.per_unit * units
        if issue.kind == "choice":
            if pref.options is None:
                return None
            return (1.0 if pref.weight is None else pref.weight) * pref.options.get(str(value), 0)
        place = self.terms.place(self.seat, index, value)
        if pref.weight is not None and place is not None:
            return pref.weight * place
        return None if pref.limit is None else self._margin(index, value, pref.limit)

    def knows(self, index: int) -> bool:
        options = self.terms.issues[index].options
        return self.part(index, options[0] if options else 0.0) is not None

    def value(self, offer: Offer) -> float | None:
        """The undiscounted value of a whole offer, or None where it cannot be known."""
        key = tuple(map(offer.get, self.terms.names))
        if key not in self._values:
            parts = [None if value is None else self.part(i, value) for i, value in enumerate(key)]
            self._values[key] = None if None in parts else sum(filter(None, parts), 0.0)
        return self._values[key]

    @cached_property
    def _values(self) -> dict[tuple[Value | None, ...], float | None]:
        return {}

    def gain(self, offer: Offer, offers: int = 1) -> float:
        """What the deal adds to my walk-away, if it is the `offers`-th offer and is accepted."""
        kept = discount(self.terms.rules, self.seat, offers)
        return (self.value(offer) or 0.0) * kept - self.side.walk_away

    def acceptable(self, offer: Offer, offers: int = 1) -> bool:
        """Whether the offer is whole, within my limits, and no worse than no deal by then."""
        if len(offer) < len(self.terms.issues) or self.too_low(offer):
            return False
        return self.value(offer) is None or self.gain(offer, offers) >= -TOLERANCE

    def extremes(self) -> tuple[float, float] | None:
        """The values of the worst and the best deal, where every issue has ends."""
        worst = best = 0.0
        for index, issue in enumerate(self.terms.issues):
            parts = [self.part(index, end) for end in issue.bounds or issue.options]
            given = [part for part in parts if part is not None]
            if not given:
                return None
            worst, best = worst + min(given), best + max(given)
        return worst, best

    def breaks_limit(self, index: int, value: Value) -> bool:
        issue, pref = self._issue(index)
        if issue.kind != "number" or pref.limit is None:
            return False
        return self._margin(index, value, pref.limit) < -TOLERANCE

    def too_low(self, offer: Offer) -> bool:
        """Whether the offer is known to break a limit, or to be worth less than no deal."""
        given = ((i, offer[name]) for i, name in enumerate(self.terms.names) if name in offer)
        if any(self.breaks_limit(index, value) for index, value in given):
            return True
        value = self.value(offer)
        return value is not None and value < self.side.walk_away - TOLERANCE

    def walk_away_point(self) -> float | None:
        """With one issue, the figure at which a deal is worth the same as none."""
        issue = self.terms.issues[0]
        if len(self.terms.issues) > 1 or issue.kind == "choice":
            return None
        at_zero, at_one = self.part(0, 0.0), self.part(0, 1.0)
        if at_zero is None or at_one is None or at_zero == at_one:
            return None
        point = round((self.side.walk_away - at_zero) / (at_one - at_zero), 6)
        return self._issue(0)[1].limit if self.breaks_limit(0, point) else point

    def importance(self) -> list[float] | None:
        """The figures that rank the issues: value per unit for a share, else weight."""
        found = []
        for index in range(len(self.terms.issues)):
            issue, pref = self._issue(index)
            figure = pref.per_unit if issue.kind == "share" else pref.weight
            if figure is None:
                return None
            found.append(figure)
        return found

    def order(self) -> tuple[int, ...] | None:
        """The issues from first to last, if they are all known and none tie."""
        figures = self.importance()
        if figures is None or len(set(figures)) < len(figures):
            return None
        return tuple(sorted(range(len(figures)), key=lambda index: -figures[index]))

    def _issue(self, index: int) -> tuple[Issue, Pref]:
        issue = self.terms.issues[index]
        return issue, self.side.prefs.get(issue.name) or NO_PREF

    def _margin(self, index: int, value: Value, limit: float) -> float:
        return (float(value) - limit) * self.terms.directions[self.seat][index]


NO_PREF = Pref.model_construct()
