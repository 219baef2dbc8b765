"""Keeps the optional models off the keys' path, and the app going when one fails."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from engine.errors import ParleyError
from tui.wiring import Services

if TYPE_CHECKING:
    from tui.extras import Extras

T = TypeVar("T")


class Background:
    def __init__(self, services: Services, changed: Callable[[str | None], object]) -> None:
        """`changed` is told when `label` has changed, with any notice. Any thread may call it."""
        self._services, self._changed = services, changed
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = SimpleQueue()
        self._loading: Extras | None = None
        self.extras: Extras | None = None
        self.label = "embedded model"

    async def start(self) -> None:
        if not self._services.choice.is_embedded:
            # A daemon, so that quitting never waits for it.
            threading.Thread(target=self._serve, name="extras", daemon=True).start()
            await self._submit(self._load)

    async def run(self, job: Callable[["Extras"], T]) -> T | None:
        """The job's result; None if the optional models are not ready, or fail."""
        if self.extras is None:
            return None
        return await self._submit(lambda: job(self.extras) if self.extras else None)

    def stop(self) -> None:
        self.extras, self._changed = None, lambda _: None
        if self._loading:
            self._loading.close()

    def announce(self, label: str, notice: str | None = None) -> None:
        self.label = label
        self._changed(notice)

    async def _submit(self, job: Callable[[], T]) -> T | None:
        future: Future[T | None] = Future()
        self._jobs.put((future, job))
        return await asyncio.wrap_future(future)

    def _load(self) -> None:
        from tqdm import tqdm

        from tui.extras import Extras

        # tqdm's own lock would start a helper process, which fails inside the app on macOS.
        tqdm.set_lock(threading.RLock())
        self._loading = Extras(self._services, self._services.choice)
        self.extras = self._loading.load(lambda stage: self.announce(f"embedded model; {stage}…"))
        self.announce(self.extras.label, self.extras.notice)

    def _serve(self) -> None:
        while True:
            future, job = self._jobs.get()
            if not future.set_running_or_notify_cancel():
                continue
            try:
                future.set_result(job())
            except Exception as error:
                # Whatever a model library raises, the session can go on without it.
                cause = error if isinstance(error, ParleyError) else repr(error)
                self.extras = None
                self.announce("embedded model", f"Carrying on with the embedded model: {cause}")
                self.stop()
                future.set_result(None)
