"""A session frozen for display, so that screens never touch the live one."""

from dataclasses import dataclass

from engine.game import Negotiation
from engine.log import Entry
from engine.outlook import Outlook
from engine.session import Session
from engine.state import State
from engine.storage import SessionInfo
from engine.view import View


@dataclass(frozen=True)
class Snapshot:
    info: SessionInfo
    view: View
    entries: list[Entry]
    state: State
    outlook: Outlook
    # The chance of acceptance, from my most demanding offer to my most generous.
    curve: list[float]
    earlier_talks: int
    backend: str
    # The whole set-up, once a practice game is over.
    revealed: Negotiation | None

    @classmethod
    def of(cls, session: Session, turns: int | None = None) -> "Snapshot":
        """The session now, or as it stood after its first `turns` turns."""
        position = session.positions[-1 if turns is None else turns]
        state = position.state
        over = session.info.kind == "practice" and state.status != "open"
        return cls(
            session.info,
            session.view,
            session.entries[:turns],
            state,
            session.outlook(turns),
            session.advisor.curve(position, 10),
            len(session.profile.records),
            session.models.name,
            session.game if over else None,
        )

    def speaker(self, seat: int) -> str:
        theirs = self.view.theirs
        return "You" if seat == self.view.seat else theirs.agent or theirs.role or "They"
