"""The embedded backend: the models that ship with Parley."""

from functools import cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from engine.ports import Floats, Models
from models.forecast.embedded import EmbeddedForecaster
from models.text.embedded import TextModel
from models.text.encoder import Encoder
from models.text.message import Parser

WEIGHTS = Path(__file__).with_name("weights")


def load_arrays(path: Path) -> dict[str, Floats]:
    """Weights are stored at half precision and used at single."""
    with np.load(path) as stored:
        return {k: v.astype(np.float32) if v.dtype == np.float16 else v for k, v in stored.items()}


def load_text(folder: Path) -> TextModel:
    parser = Parser(Tokenizer.from_file(str(folder / "tokenizer.json")))
    return TextModel(parser, Encoder(folder / "encoder.onnx"), load_arrays(folder / "text.npz"))


@cache
def load(folder: Path = WEIGHTS) -> Models:
    text = load_text(folder)
    return Models("embedded", text, text, EmbeddedForecaster(load_arrays(folder / "forecast.npz")))
