"""A language model in a process of its own, so that its crash or its slowness is never ours."""

import atexit
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from threading import Lock
from typing import Any

from models.language.interface import BackendError, Chat, Description, Probe


class Worker:
    description: Description

    def __init__(self, backend: str, name: str) -> None:
        self._backend, self._turn = backend, Lock()
        # -P keeps a `models` folder in the working directory from being imported as ours.
        command = [sys.executable, "-P", "-m", "models.language.serve", backend, name]
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"},
        )
        atexit.register(self.close)

    def load(self, progress: Callable[[str], None] = lambda _: None) -> "Worker":
        """Wait until the model is ready."""
        for kind, value in self._replies():
            if kind == "part":
                progress(value)
            else:
                self.description = value
        return self

    def probe(
        self, prefix: str, cues: Sequence[str], answers: Sequence[str], layers: Sequence[int] = ()
    ) -> Probe:
        found: list[tuple[str, Probe]] = [*self._ask("probe", prefix, cues, answers, layers)]
        return found[0][1]

    def stream(self, prompt: Chat | str, most: int, seed: int | None = None) -> Iterator[str]:
        return (piece for kind, piece in self._ask("stream", prompt, most, seed) if kind == "part")

    def close(self) -> None:
        """Stop at once, whatever it is doing. A call in progress fails."""
        self.process.kill()
        atexit.unregister(self.close)

    def _ask(self, method: str, *arguments: Any) -> Generator[tuple[str, Any]]:
        assert self.process.stdin
        with self._turn:
            try:
                pickle.dump((method, arguments), self.process.stdin)
                self.process.stdin.flush()
            except OSError:
                raise self._stopped() from None
            replies = self._replies()
            try:
                for reply in replies:  # noqa: UP028
                    yield reply
            finally:
                # A reader that stops early must not leave the rest for the next request.
                for _ in replies:
                    pass

    def _replies(self) -> Iterator[tuple[str, Any]]:
        assert self.process.stdout
        kind = "part"
        while kind == "part":
            try:
                kind, value = pickle.load(self.process.stdout)
            except (EOFError, pickle.UnpicklingError):
                raise self._stopped() from None
            if kind == "failed":
                raise BackendError(f"the {self._backend} backend failed: {value}")
            yield kind, value

    def _stopped(self) -> BackendError:
        code = self.process.wait()
        cause = "it was killed, perhaps for want of memory" if code == -9 else f"exit code {code}"
        return BackendError(f"the {self._backend} backend stopped: {cause}")
