"""Real small models. They are downloaded on first use, and their GGUFs kept in pytest's cache."""

import pytest
from games import run

from models.language import catalog
from models.language.worker import Worker

TEACHER = "HuggingFaceTB/SmolLM2-360M-Instruct"
SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="session")
def small():
    catalog.download(SMALL)
    return SMALL


@pytest.fixture(scope="session")
def names(request):
    """Per local backend, the name of the model that has a shipped head."""
    catalog.download(TEACHER)
    gguf = request.config.cache.mkdir("gguf") / "teacher.gguf"
    if not gguf.exists():
        result = run("models", "convert", TEACHER, gguf)
        assert result.returncode == 0, result.stderr
    return {"transformers": TEACHER, "llama": str(gguf)}


@pytest.fixture(scope="session")
def workers(names):
    started = {backend: Worker(backend, name) for backend, name in names.items()}
    yield {backend: worker.load() for backend, worker in started.items()}
    for worker in started.values():
        worker.close()


@pytest.fixture(params=["transformers", "llama"])
def model(request, workers):
    return workers[request.param]
