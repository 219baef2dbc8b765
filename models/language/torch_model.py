"""The `transformers` backend."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from engine.ports import Floats
from models.language.interface import BackendError, Chat, Description
from models.language.local import LocalModel, Tokens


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
    """A tokenizer and a model from a folder or the download cache, never from the network."""
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, local_files_only=True)
        return tokenizer, AutoModelForCausalLM.from_pretrained(
            name, dtype=dtype, local_files_only=True
        )
    except OSError as error:
        advice = (
            error if Path(name).exists() else f"not here yet; run `parley models download {name}`"
        )
        raise BackendError(f"{name}: {advice}") from None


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
        self,
        keep: int,
        fresh: Tokens,
        branches: list[Tokens],
        rows: list[int],
        layers: Sequence[int],
    ) -> tuple[Floats, Floats]:
        if not keep:
            self._cache = DynamicCache()
        elif extra := self._cache.get_seq_length() - keep:
            self._cache.crop(-extra)
        end = keep + len(fresh)
        tokens = [*fresh, *(token for branch in branches for token in branch)]
        places = [*range(keep, end), *(end + at for b in branches for at in range(len(b)))]
        # All branches go in one row; the mask lets each see the prefix and itself.
        owners = torch.tensor([0] * end + [n for n, b in enumerate(branches, 1) for _ in b])
        earlier = torch.ones(len(tokens), len(owners), dtype=torch.bool).tril(keep)
        seen = earlier & ((owners == 0) | (owners == owners[keep:, None]))
        dtype, device = self._model.dtype, self._model.device
        mask = torch.zeros(seen.shape, dtype=dtype).masked_fill(~seen, torch.finfo(dtype).min)
        picked = torch.tensor(rows, device=device) + len(fresh)
        out = self._model(
            torch.tensor([tokens], device=device),
            attention_mask=mask[None, None].to(device),
            position_ids=torch.tensor([places], device=device),
            past_key_values=self._cache,
            use_cache=True,
            output_hidden_states=bool(layers),
            logits_to_keep=picked,
        )
        states = torch.zeros(len(rows), len(layers), self.description.width)
        for at, layer in enumerate(layers):
            states[:, at] = out.hidden_states[layer][0, picked]
        return out.logits[0].float().cpu().numpy(), states.numpy()
