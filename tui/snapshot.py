"""A session frozen for display, so that screens never touch the live one."""

from dataclasses import dataclass

from engine.game import Negotiation, Offer, Turn
from engine.history import Profile
from engine.log import Entry
from engine.outlook import Outlook
from engine.session import Session
from engine.state import State
from engine.storage import SessionInfo
from engine.view import View

CURVE_POINTS = 10


@dataclass(frozen=True)
class Snapshot:
    info: SessionInfo
    view: View
    entries: list[Entry]
    state: State
    outlook: Outlook
    # The chance of acceptance, from my most demanding offer to my most generous.
    curve: list[tuple[Offer, float]]
    profile: Profile
    # The whole set-up, once a practice game is over.
    revealed: Negotiation | None

    @classmethod
    def of(cls, session: Session, turns: int | None = None, *, advice: bool = True) -> "Snapshot":
        """The session now, or as it stood after its first `turns` turns."""
        position = session.positions[-1 if turns is None else turns]
        over = session.info.bot is not None and position.state.status != "open"
        return cls(
            session.info,
            session.view,
            session.entries[:turns],
            position.state,
            session.outlook(turns) if advice else session.advisor.outlook(position),
            session.advisor.curve(position, CURVE_POINTS),
            session.profile,
            session.game if over else None,
        )

    @property
    def turns(self) -> list[Turn]:
        return [entry.turn for entry in self.entries]

    @property
    def hints(self) -> bool:
        return self.info.bot is None or self.info.bot.hints or self.state.status != "open"

    def speaker(self, seat: int) -> str:
        stand_in = seat != self.view.seat and self.info.bot and self.info.bot.fitted
        return self.view.name_of(seat) + " (stand-in)" * bool(stand_in)
