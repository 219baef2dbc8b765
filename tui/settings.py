"""Small choices that are remembered between runs."""

import json
from pathlib import Path
from typing import Any

from engine.errors import ParleyError

# The first of each is the default.
OPTIONS = {
    "theme": ("dark", "light"),
    "tone": ("neutral", "warm", "firm"),
    "size": ("chat", "e-mail"),
}


class Settings:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "settings.json"

    def get(self, key: str) -> Any:
        return self._all().get(key)

    def one_of(self, key: str) -> Any:
        value = self.get(key)
        return value if value in OPTIONS[key] else OPTIONS[key][0]

    def set(self, key: str, value: Any) -> None:
        scratch = self._path.with_suffix(".new")
        try:
            scratch.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            scratch.touch(mode=0o600)
            scratch.write_text(json.dumps(self._all() | {key: value}), "utf-8")
            scratch.replace(self._path)
        except OSError as error:
            raise ParleyError(f"{self._path}: {error.strerror}; the choice was not saved") from None

    def _all(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self._path.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}
