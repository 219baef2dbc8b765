"""From the chooser's answers to one move."""

from engine.game import Act, Offer
from engine.state import SURE, Move
from models.text.candidates import Scene
from models.text.chooser import Answers

# Ending a talk by mistake costs more than missing a refusal.
THRESHOLDS: dict[Act, float] = {"accept": 0.5, "quit": 0.6, "reject": 0.5}


def decide(scene: Scene, answers: Answers) -> Move:
    state, acts = scene.state, answers["act"]
    offer, confidence = _terms(scene, answers)
    if scene.message.cut:
        confidence = min(confidence, SURE / 2)

    def move(act: Act | None, sure: float, terms: Offer | None = None) -> Move:
        return Move(scene.by, act, terms, stated=False, confidence=round(min(sure, confidence), 3))

    if any(state.table.get(name) != value for name, value in offer.items()):
        return move("offer", confidence, offer)
    answerable = state.table_by == 1 - scene.by
    for act, threshold in THRESHOLDS.items():
        if acts[act] > threshold and (answerable or act == "quit"):
            # With nothing new in it, an answer stands whether or not it repeats the terms.
            confidence = confidence if scene.message.cut else 1.0
            return move(act, acts[act])
    if offer and not answerable and state.status != "agreed":
        return move("offer", confidence, offer)
    return move(None, 1 - acts["quit"] - acts["accept"] * (answerable and state.status == "open"))


def _terms(scene: Scene, answers: Answers) -> tuple[Offer, float]:
    """The likeliest value of each issue, and the chance of the least certain one."""
    offer: Offer = {}
    confidence = 1.0
    spoken = False
    for index, issue in enumerate(scene.terms.issues):
        chances = answers[index]
        current = scene.state.table.get(issue.name)
        # Repeating the value on the table and saying nothing lead to the same table.
        stays = chances[None] + (chances.get(current, 0.0) if current is not None else 0.0)
        changes = {v: p for v, p in chances.items() if v is not None and v != current}
        best = max(changes, key=changes.__getitem__, default=None)
        if best is not None and changes[best] > stays:
            offer[issue.name] = best
        elif current is not None and chances[None] < stays / 2:
            offer[issue.name] = current
        confidence = min(confidence, max([stays, *changes.values()]))
        unspoken = issue.kind == "share" and len(scene.terms.issues) > 1
        named = bool(scene.message.named[index] or scene.message.wildcards)
        spoken |= issue.name in offer and (named or not unspoken)
    # Shares that follow only by omission need a spoken one to follow from.
    return (offer if spoken else {}), confidence
