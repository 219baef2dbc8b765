"""Asks a language model to reword one message. It is shown nothing else of the talk."""

from collections.abc import Iterator

from models.language.interface import Chat, LanguageModel, as_data

INSTRUCTION = (
    "You reword messages in a negotiation. Keep the speaker, the meaning and every figure. "
    "Add nothing. Reply with the reworded message alone."
)
# Small models follow examples far better than instructions.
EXAMPLES = (
    ("friendly", "I can do $420.", "Would you be happy with $420?"),
    (
        "direct",
        "How about 2 maps and 1 lamps for me, 1 maps and 2 lamps for you?",
        "I propose 2 maps and 1 lamps for me, and 1 maps and 2 lamps for you.",
    ),
    (
        "polite",
        "Thanks. My offer is rent $900, lease 12 months and move-in May.",
        "Thank you. I would suggest rent $900, lease 12 months and move-in May.",
    ),
    ("friendly", "Agreed.", "Great, that works for me. It's a deal!"),
)


class Phraser:
    def __init__(self, model: LanguageModel) -> None:
        self._model = model

    def reword(self, text: str, manner: str, seed: int) -> Iterator[str]:
        chat: Chat = [{"role": "system", "content": INSTRUCTION}]
        for style, before, after in EXAMPLES:
            chat += [_request(before, style), {"role": "assistant", "content": after}]
        return self._model.stream([*chat, _request(text, manner)], 24 + len(text) // 2, seed)


def _request(text: str, manner: str) -> dict[str, str]:
    return {"role": "user", "content": f'Reword to sound {manner}: "{as_data(text, 1500)}"'}
