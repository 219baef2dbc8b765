"""Starts a student's model when its bot first needs it."""

from engine.view import View
from models.language.catalog import STUDENT
from models.language.worker import Worker
from models.student import fields
from models.student.student import Student


class Students:
    def __init__(self) -> None:
        self._workers: dict[str, Worker] = {}

    def __call__(self, view: View, name: str | None) -> Student:
        fields.check_fits(view.terms)
        return Student(self.model(name), view)

    def model(self, name: str | None) -> Worker:
        """`name` is an adapter's folder or a GGUF; by default the shipped adapter."""
        name = name or STUDENT
        if name not in self._workers or self._workers[name].process.poll() is not None:
            self._workers[name] = Worker(
                "llama" if name.endswith(".gguf") else "transformers", name
            )
            self._workers[name].load()
        return self._workers[name]

    def close(self) -> None:
        for worker in self._workers.values():
            worker.close()
