"""Writes trained models in the forms that run without torch."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer

from engine.ports import Floats
from models.training.network import ENCODER, Network


def save_arrays(path: Path, arrays: Mapping[str, Floats]) -> None:
    small = {k: v.astype(np.float16) if v.dtype.kind == "f" else v for k, v in arrays.items()}
    np.savez_compressed(path, allow_pickle=False, **small)


def export_text(network: Network, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    Tokenizer.from_pretrained(ENCODER).save(str(folder / "tokenizer.json"), pretty=False)
    heads = {name: weight.detach().numpy() for name, weight in network.weights.items()}
    save_arrays(folder / "text.npz", heads | {"features": np.array(list(network.features))})
    sample = torch.ones(1, 9, dtype=torch.long)
    with TemporaryDirectory() as scratch:
        full = Path(scratch) / "encoder.onnx"
        torch.onnx.export(
            network.encoder.eval(),
            (sample, sample),
            full,
            input_names=["ids", "kinds"],
            output_names=["states"],
            dynamic_axes={name: {1: "tokens"} for name in ("ids", "kinds", "states")},
            dynamo=False,
        )
        # Seven-bit weights cannot overflow on processors without 8-bit dot products.
        quantize_dynamic(
            full,
            folder / "encoder.onnx",
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
        )
