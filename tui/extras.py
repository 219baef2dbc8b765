"""The optional models, loaded and joined to the embedded ones."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import InputError
from engine.game import Negotiation
from engine.history import REMEMBERED
from engine.ports import Models
from models.forecast.observer import Observer
from models.forecast.table import Builder
from models.language.catalog import default_model
from models.language.phraser import Phraser
from models.language.worker import Worker
from models.teacher.head import head_for
from models.teacher.listener import TaughtListener
from tui.choice import Choice

if TYPE_CHECKING:
    from models.forecast.tabular import Tabular
    from tui.wiring import Services


class Extras:
    def __init__(self, services: "Services", choice: Choice, *, stores: bool = True) -> None:
        """Without `stores`, nothing is cached in the store."""
        if choice.backend == "embedded" and (choice.model or choice.observer):
            raise InputError(
                "a model or an observer needs a backend: transformers, llama or server"
            )
        self._services, self._choice, self._stores = services, choice, stores
        self._tabular: Tabular | None = None
        self.notice: str | None = None
        self.worker = None
        if choice.backend != "embedded":
            self.worker = Worker(choice.backend, choice.model or default_model(choice.backend))

    def load(self, progress: Callable[[str], None] = lambda _: None) -> "Extras":
        self.models, parts = self._services.models, ["embedded"]
        if self.worker:
            about = self.worker.load(progress).description
            name = Path(about.name).name.removesuffix("-Instruct")
            self.models = replace(self.models, phraser=Phraser(self.worker))
            if head := head_for(self.worker, [self._services.teachers]):
                listener = TaughtListener(self.models.listener, self.worker, head)
                self.models = replace(self.models, name=about.backend, listener=listener)
                parts = [f"{name} ({about.backend})"]
            else:
                parts.append(f"{name} wording")
                self.notice = (
                    f"{name} has no fitted head, so it only words messages; beliefs stay with the "
                    "embedded model. `parley train teacher CORPUS` fits one."
                )
        if self._choice.learner == "tabpfn":
            progress("preparing TabPFN")
            self._tabular = self._load_tabpfn()
            parts.append("TabPFN")
        self.label = " + ".join(parts)
        return self

    @property
    def refines(self) -> bool:
        """Whether any figure differs from the embedded one."""
        return self.models.name != "embedded" or self.adapts

    @property
    def adapts(self) -> bool:
        return self._tabular is not None

    def against(self, agent: str | None, earlier: Sequence[Negotiation]) -> Models:
        if self._tabular is None:
            return self.models
        return replace(self.models, forecaster=self._tabular.forecaster(agent, earlier))

    def builder(self) -> Builder:
        observer = None
        if self._choice.observer and self.worker:
            observer = Observer(self.worker, self._services.store if self._stores else None)
        return Builder(self._services.models.reader.embed, observer)

    def drop_tabpfn(self) -> None:
        self._tabular, self.label = None, self.label.removesuffix(" + TabPFN")

    def close(self) -> None:
        if self.worker:
            self.worker.close()

    def _load_tabpfn(self) -> "Tabular":
        from models.forecast.learners import TabPFN
        from models.forecast.tabular import Tabular
        from models.selfplay import selfplay
        from profiles.formats.corpus import read_corpus

        choice = self._choice
        learner = TabPFN(Path(choice.checkpoints) if choice.checkpoints else None)
        if choice.source == "sessions":
            games = self._services.stored_games(5 * REMEMBERED)
        elif choice.source == "bots":
            games = [*selfplay(learner.source_rows // 4, 0)]
        else:
            games = [*read_corpus(choice.source)]
        return Tabular(learner, self.builder(), self._services.models, games)
