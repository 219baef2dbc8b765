"""Telegram's JSON export of one chat."""

from typing import Any

from profiles.formats.chat import Chat, Line


def read_telegram(data: dict[str, Any]) -> Chat:
    chat = Chat("Telegram")
    for message in data["messages"]:
        parts = message.get("text", "")
        text = "".join(part if isinstance(part, str) else part["text"] for part in parts).strip()
        if message.get("type", "message") != "message":
            chat.skipped["system lines"] += 1
        elif not text:
            chat.skipped["media"] += 1
        else:
            # A deleted account has no name.
            handle = str(message.get("from_id", ""))
            chat.lines.append(
                Line(message.get("from") or handle, text, message.get("date"), handle=handle)
            )
    return chat
