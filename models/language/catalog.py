"""Models that Parley suggests, and where their files are. Any other name or path also works."""

from dataclasses import dataclass
from pathlib import Path

from engine.errors import InputError
from models.language.interface import BackendError

# The name of the shipped adapter.
STUDENT = "student"
STUDENT_FOLDER = Path(__file__).parents[1] / "weights" / "student"
WEIGHT_FILES = ["*.json", "*.safetensors", "*.jinja", "merges.txt", "tokenizer.model"]


@dataclass(frozen=True)
class Suggested:
    backend: str
    name: str
    about: str


# The first for each backend is its default: the only ones that sharpen beliefs out of the box.
SUGGESTED = (
    Suggested(
        "transformers", "HuggingFaceTB/SmolLM2-360M-Instruct", "beliefs and wording; any CPU"
    ),
    Suggested("transformers", "HuggingFaceTB/SmolLM2-1.7B-Instruct", "better wording; a GPU helps"),
    Suggested(
        "llama",
        "HuggingFaceTB/SmolLM2-360M-Instruct-GGUF/smollm2-360m-instruct-q8_0.gguf",
        "beliefs and wording; any CPU",
    ),
    Suggested(
        "llama",
        "HuggingFaceTB/SmolLM2-1.7B-Instruct-GGUF/smollm2-1.7b-instruct-q4_k_m.gguf",
        "better wording; any CPU",
    ),
)

# Version 2 is the last whose licence allows any use.
TABPFN = {
    "classifier": "Prior-Labs/TabPFN-v2-clf/tabpfn-v2-classifier-finetuned-zk73skhh.ckpt",
    "regressor": "Prior-Labs/TabPFN-v2-reg/tabpfn-v2-regressor.ckpt",
}


def default_model(backend: str) -> str:
    for model in SUGGESTED:
        if model.backend == backend:
            return model.name
    raise InputError("a server needs its address as the model, such as http://localhost:8080/v1")


def _parts(name: str) -> tuple[str, str | None]:
    """A hub name is OWNER/REPOSITORY, and for a GGUF then /FILE."""
    pieces = name.split("/", 2)
    return "/".join(pieces[:2]), pieces[2] if len(pieces) == 3 else None


def cached(name: str) -> str | None:
    """The path of a model's GGUF or configuration in the download cache."""
    from huggingface_hub import try_to_load_from_cache

    repository, file = _parts(name)
    try:
        found = try_to_load_from_cache(repository, file or "config.json")
    except ValueError:
        return None
    return found if isinstance(found, str) else None


def gguf_path(name: str) -> str:
    path = Path(name).expanduser()
    if path.is_file():
        return str(path)
    if name.count("/") < 2 or path.is_absolute():
        raise BackendError(f"{name}: no such GGUF file")
    if found := cached(name):
        return found
    raise BackendError(f"{name}: not here yet; run `parley models download {name}`")


def download(name: str, *, size_only: bool = False) -> int:
    """Fetch a model, or only ask the hub about it. Returns the bytes that were missing."""
    from huggingface_hub import snapshot_download

    repository, file = _parts(name)
    patterns = [file] if file else WEIGHT_FILES
    try:
        files = snapshot_download(repository, allow_patterns=patterns, dry_run=True)
        if not files:
            raise InputError(f"{name}: the hub has no such model file")
        if not size_only:
            snapshot_download(repository, allow_patterns=patterns)
    except (OSError, ValueError) as error:
        raise BackendError(f"{name}: {str(error).splitlines()[0]}") from None
    return sum(item.file_size or 0 for item in files if item.will_download)
