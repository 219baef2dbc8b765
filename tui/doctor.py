"""What this machine can run. Libraries that might crash are asked in a process of their own."""

import platform
import subprocess
import sys
from collections.abc import Iterator

import psutil

from engine.errors import ParleyError
from models.language.catalog import TABPFN, cached, default_model
from tui.wiring import Services

ASK = {
    "transformers": (
        "torch",
        "from models.language.torch_model import best_device as b; print(*b())",
    ),
    "llama": (
        "llama",
        "import llama_cpp as l; print('gpu' if l.llama_supports_gpu_offload() else 'cpu')",
    ),
}
# Gigabytes of free memory that each size of model wants.
SIZES = {"8B": 10, "1.7B": 5, "360M": 2}


def findings(services: Services) -> Iterator[str]:
    free = psutil.virtual_memory().available / 1e9
    yield f"Python {platform.python_version()} on {platform.system()}, {psutil.cpu_count()} cores, {free:.1f} GB free"
    try:
        check = services.store.rows("PRAGMA quick_check", [])[0][0]
    except ParleyError as error:
        check = str(error)
    yield f"store         {services.store.connections.path}: {check}"
    yield f"embedded      ready ({services.models.name} models loaded)"
    for backend, (extra, code) in ASK.items():
        answer = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True)
        if answer.returncode:
            yield f"{backend:<14}not installed; in Parley's folder run: {sys.executable} -m pip install '.[{extra}]'"
        else:
            step = "use" if cached(default_model(backend)) else "download"
            yield f"{backend:<14}ready on {answer.stdout.strip()}; next: parley models {step} {backend}"
    yield "server        ready; next: parley models use server http://localhost:8080/v1"
    here = all(map(cached, TABPFN.values()))
    yield "tabpfn        " + (
        "downloaded" if here else "needs the torch extra, then: parley models download tabpfn"
    )
    largest = next((size for size, wanted in SIZES.items() if free >= wanted), None)
    yield f"Memory allows {f'a model of up to about {largest} parameters' if largest else 'only the embedded models'}."
    yield f"Selected: {services.choice.backend} {services.choice.model or ''}".strip()
