"""The side panel: what they want, what they will do, and my best moves."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static, Tab, Tabs

from engine.outlook import Outlook
from engine.wording import compact, percent
from tui import phrases
from tui.safe import one_line
from tui.snapshot import Snapshot
from tui.widgets.text import bar, muted, plain, sparkline, stacked

PANELS = {
    "moves": ("Moves", "Your best moves"),
    "wants": ("Wants", "What they want"),
    "will": ("Will do", "What they will do"),
}


class SidePanel(VerticalScroll, can_focus=False):
    """All three panels where there is room; tabs where there is not."""

    def compose(self) -> ComposeResult:
        tabs = Tabs(*(Tab(short, id=f"tab-{key}") for key, (short, _) in PANELS.items()))
        tabs.can_focus = False
        yield tabs
        for key in ("wants", "will", "moves"):
            panel = Static(id=key, classes="panel")
            panel.border_title = PANELS[key][1]
            yield panel

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        for panel in self.query(".panel"):
            panel.set_class(event.tab.id == f"tab-{panel.id}", "-chosen")

    def next_tab(self) -> None:
        self.query_one(Tabs).action_next_tab()

    def show(self, snapshot: Snapshot) -> None:
        self.display = snapshot.hints
        self.query_one("#wants", Static).update(_wants(snapshot))
        self.query_one("#moves", Static).update(_moves(snapshot))
        self.forecast(snapshot)

    def forecast(self, snapshot: Snapshot, draft: Outlook | None = None) -> None:
        """The forecast for the draft if it is an offer, else for the talk as it stands."""
        self.query_one("#will", Static).update(_will(snapshot, draft))


def _wants(snapshot: Snapshot) -> Content:
    outlook, lines = snapshot.outlook, []
    tops = sorted((outlook.top_priority or {}).items(), key=lambda pair: -pair[1])
    width = min(max((len(name) for name, _ in tops), default=0), 13)
    for name, chance in tops:
        change = round(100 * outlook.shift.changes.get(name, 0)) if outlook.shift else 0
        moved = f" {'▲' if change > 0 else '▼'}{abs(change)}" if abs(change) >= 3 else ""
        label = plain(f"{one_line(name, width):<{width}} ")
        lines.append(label + bar(chance, 8) + plain(f" {percent(chance):>4}") + muted(moved))
    if tops:
        hunch = snapshot.view.mine.hunch
        lines.append(
            muted("chance it is their top priority" + f"; your hunch: {hunch}" * bool(hunch))
        )
    for name, options in (outlook.leanings or {}).items():
        best = max(options, key=options.__getitem__)
        if options[best] > 1.2 / len(options):
            lines.append(plain(f"{name}: leans {best} {percent(options[best])}"))
    if limit := phrases.limit(snapshot):
        offers = snapshot.state.trails[snapshot.view.other].count
        source = f"80% range, from {offers} offer{'s' * (offers != 1)} of theirs"
        lines += [
            plain(limit),
            muted("public" if snapshot.view.terms.rules.public_values else source),
        ]
    if moved_by := phrases.moved_by(snapshot, 44):
        lines.append(muted(moved_by))
    return stacked(lines or [muted("Nothing to go on yet.")])


def _will(snapshot: Snapshot, draft: Outlook | None) -> Content:
    outlook, view, lines = draft or snapshot.outlook, snapshot.view, []
    if snapshot.state.closed:
        return muted("The talk is over.")
    if outlook.accept is not None:
        lines.append(
            plain(
                f"accept your {'draft' if draft else 'offer'}: {percent(outlook.accept)}",
                "bold",
            )
        )
    if coming := phrases.next_offer(view, outlook.next_offer):
        lines.append(muted(f"{'else ' * (outlook.accept is not None)}next offer (80% range):"))
        lines.append(plain(" · ".join(coming)))
    if len(snapshot.curve) > 2:
        lines.append(
            sparkline(chance for _, chance in snapshot.curve) + muted(" chance as you give more")
        )
    return stacked([*lines, muted(phrases.basis(snapshot))])


def _moves(snapshot: Snapshot) -> Content:
    view, lines = snapshot.view, []
    for number, move in enumerate(snapshot.outlook.suggestions, 1):
        what, worth = phrases.suggestion(view, move, short=True)
        lines.append(
            plain(f"{number} ", "bold $text-accent") + plain(what, "bold" if number == 1 else "")
        )
        lines += [plain(worth)] * bool(worth) + [muted(move.reason)]
    for move in snapshot.outlook.suggestions:
        lines += [muted("Worth the same to you:")] * bool(move.equivalents)
        lines += [plain(f"= {compact(view.terms, offer, view.seat)}") for offer in move.equivalents]
    waiting = "Advice starts once there is a figure to go on."
    if snapshot.state.status != "open":
        waiting = "The talk is over."
    elif snapshot.info.bot and snapshot.state.turns:
        waiting = "It is their move."
    return stacked(lines or [muted(waiting)])
