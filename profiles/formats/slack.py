"""Slack's export: `users.json`, and a folder of daily files for each channel."""

import html
import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Any

from profiles.formats.chat import Chat, Line

DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
SPOKEN = (None, "thread_broadcast", "file_share", "me_message", "bot_message")
REFERENCE = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")


def read_slack(files: Mapping[str, str]) -> Chat:
    """Each channel is a talk."""
    chat, paths = Chat("Slack"), {PurePosixPath(name): text for name, text in files.items()}
    users = {
        user["id"]: user
        for path, text in paths.items()
        if path.name == "users.json"
        for user in json.loads(text)
    }
    for path in sorted(path for path in paths if DAY.fullmatch(path.name)):
        for message in sorted(json.loads(paths[path]), key=lambda message: float(message["ts"])):
            text = REFERENCE.sub(
                lambda m: m[3] or _name(users.get(m[2], {})) or m[2], message.get("text", "")
            )
            if message.get("subtype") not in SPOKEN or not text.strip():
                chat.skipped["system lines" if text else "media"] += 1
                continue
            user = users.get(message.get("user")) or message.get("user_profile", {})
            speaker = (
                _name(user) or message.get("username") or message.get("user") or message["bot_id"]
            )
            at = datetime.fromtimestamp(float(message["ts"]), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
            said = html.unescape(text).strip()
            chat.lines.append(
                Line(speaker, said, at, talk=path.parent.name, handle=user.get("name", ""))
            )
    return chat


def _name(user: dict[str, Any]) -> str:
    return str(
        user.get("real_name") or user.get("profile", {}).get("real_name") or user.get("name", "")
    )
