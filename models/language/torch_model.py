"""The `transformers` backend."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from engine.ports import Floats
from models.language.catalog import STUDENT, STUDENT_FOLDER
from models.language.interface import BackendError, Chat, Description
from models.language.local import LocalModel
from models.language.tree import Node, Tokens


def best_device() -> tuple[str, torch.dtype]:
    if torch.cuda.is_available():
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return "cuda", torch.bfloat16 if native else torch.float16
    if torch.backends.mps.is_available():
        return "mps", torch.float16
    # Without instructions for it, half precision is slower on a CPU than single.
    return "cpu", torch.bfloat16 if torch.cpu.get_capabilities().get(
        "avx512_bf16"
    ) else torch.float32


def pretrained(name: str, dtype: torch.dtype) -> tuple[Any, Any]:
    """A tokenizer and a model from a folder or the download cache, never from the network.

    A LoRA adapter's folder gives its base model with the adapter merged in.
    """
    folder = STUDENT_FOLDER if name == STUDENT else Path(name).expanduser()
    if (folder / "adapter_config.json").exists():
        import peft

        base = peft.PeftConfig.from_pretrained(str(folder)).base_model_name_or_path
        tokenizer, model = pretrained(base or "", torch.float32)
        return tokenizer, peft.PeftModel.from_pretrained(model, folder).merge_and_unload().to(dtype)
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, local_files_only=True)
        model = AutoModelForCausalLM.from_pretrained(name, dtype=dtype, local_files_only=True)
    except (OSError, ValueError) as error:
        if folder.exists():
            raise BackendError(f"{name}: {str(error).splitlines()[0]}") from None
        advice = (
            "no such folder"
            if folder.is_absolute()
            else f"not here yet; run `parley models download {name}`"
        )
        raise BackendError(f"{name}: {advice}") from None
    return tokenizer, model


def tree_inputs(
    nodes: list[Node], keep: int, rows: list[int], dtype: torch.dtype, device: torch.device
) -> dict[str, torch.Tensor]:
    """A whole tree in one row, after `keep` cached tokens. Each token sees only its ancestors."""
    through = torch.zeros(len(nodes), 1 + max(node.branches[-1] for node in nodes))
    for at, node in enumerate(nodes):
        through[at, node.branches] = 1
    seen = torch.cat([torch.ones(len(nodes), keep), (through @ through.T).tril()], 1) > 0
    mask = torch.zeros(seen.shape, dtype=dtype).masked_fill(~seen, torch.finfo(dtype).min)
    inputs = {
        "input_ids": torch.tensor([[node.token for node in nodes]]),
        "position_ids": torch.tensor([[node.place for node in nodes]]),
        "attention_mask": mask[None, None],
        "logits_to_keep": torch.tensor(rows),
    }
    return {name: tensor.to(device) for name, tensor in inputs.items()}


class TorchModel(LocalModel):
    def __init__(self, name: str) -> None:
        device, dtype = best_device()
        self._tokenizer, model = pretrained(name, dtype)
        self._model, self._cache = model.to(device).eval(), DynamicCache()
        config = model.config.get_text_config()
        ends = model.generation_config.eos_token_id
        self._end_tokens = {*(ends if isinstance(ends, list) else [ends])}
        precision = str(dtype).removeprefix("torch.")
        self.description = Description(
            "transformers",
            name,
            f"{device}, {precision}",
            config.num_hidden_layers,
            config.hidden_size,
        )

    def tokenize(self, text: str, *, first: bool = False) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=first))

    def _text(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens, skip_special_tokens=True))

    def _ends(self, token: int) -> bool:
        return token in self._end_tokens

    def _chat(self, messages: Chat) -> str:
        options = {"tokenize": False, "add_generation_prompt": True, "enable_thinking": False}
        return str(self._tokenizer.apply_chat_template(messages, **options))

    @torch.inference_mode()
    def _run(
        self, keep: int, nodes: list[Node], rows: list[int], layers: Sequence[int]
    ) -> tuple[Floats, Floats]:
        if not keep:
            self._cache = DynamicCache()
        elif extra := self._cache.get_seq_length() - keep:
            self._cache.crop(-extra)
        inputs = tree_inputs(nodes, keep, rows, self._model.dtype, self._model.device)
        out = self._model(
            **inputs, past_key_values=self._cache, use_cache=True, output_hidden_states=bool(layers)
        )
        states = torch.zeros(len(rows), len(layers), self.description.width)
        for at, layer in enumerate(layers):
            states[:, at] = out.hidden_states[layer][0, rows]
        return out.logits[0].float().cpu().numpy(), states.numpy()
