"""Which optional models the user has chosen."""

from dataclasses import dataclass, replace
from typing import Any

BACKENDS = ("embedded", "transformers", "llama", "server")
LEARNERS = ("embedded", "tabpfn")


@dataclass(frozen=True)
class Choice:
    backend: str = "embedded"
    # None for the backend's default.
    model: str | None = None
    learner: str = "embedded"
    # Where TabPFN's rows of other agents come from: "bots", "sessions" or a corpus file.
    source: str = "bots"
    checkpoints: str | None = None
    observer: bool = False

    @property
    def is_embedded(self) -> bool:
        return self.backend == self.learner == "embedded"

    def changed(self, options: dict[str, Any]) -> "Choice":
        """With the options that were given. A model belongs to its backend, and goes with it."""
        given = {k: v for k, v in options.items() if v is not None and k in vars(self)}
        return replace(replace(self, model=None) if "backend" in given else self, **given)
