"""Distils beliefs and moves into a small language model with LoRA; resumable from its checkpoint."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import peft
import torch
from safetensors.torch import save_file
from torch import Tensor
from tqdm import tqdm

from engine.game import Negotiation
from engine.ports import Models
from models.language.torch_model import best_device, pretrained, tree_inputs
from models.language.tree import tree
from models.student import fields
from models.student.lessons import Piece, branches

RANK = 16
RATE = 2e-3
SAVE_EVERY = 25
# How far around the unrounded belief its target spreads, in levels.
BLUR = 0.7


def train_student(
    games: Sequence[Negotiation], models: Models, base: str, work: Path, out: Path
) -> None:
    torch.manual_seed(0)
    device, dtype = best_device()
    # Gradients underflow in float16.
    tokenizer, frozen = pretrained(base, dtype if dtype == torch.bfloat16 else torch.float32)
    settings = peft.LoraConfig(
        r=RANK, lora_alpha=RANK, target_modules="all-linear", task_type="CAUSAL_LM"
    )
    model = peft.get_peft_model(frozen.to(device), settings)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, betas=(0.9, 0.98), weight_decay=0)
    checkpoint, done, steps = work / "student-adapter.pt", 0, len(games)
    if checkpoint.exists():
        saved = torch.load(checkpoint, device)
        peft.set_peft_model_state_dict(model, saved["adapter"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    progress, recent = (
        tqdm(range(done, steps), "student", steps, initial=done, mininterval=5),
        torch.zeros(2),
    )
    for step in progress:
        optimiser.param_groups[0]["lr"] = RATE * min(
            (step + 1) / 15, (steps - step) / (0.7 * steps), 1
        )
        with torch.autocast(device, torch.bfloat16, enabled=dtype == torch.bfloat16):
            loss, error = _loss(model, tokenizer, [*branches(games[step], models, Random(step))])
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        recent += (torch.tensor([loss.item(), error]) - recent) / min(step - done + 1, 30)
        progress.set_postfix_str(f"loss {recent[0]:.3f} belief {recent[1]:.3f}", refresh=False)
        if (step + 1) % SAVE_EVERY == 0 or step + 1 == steps:
            state = {
                "adapter": peft.get_peft_model_state_dict(model),
                "optimiser": optimiser.state_dict(),
            }
            torch.save(state | {"done": step + 1}, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
    settings.save_pretrained(str(out))
    small = {
        name: weight.half().cpu() for name, weight in peft.get_peft_model_state_dict(model).items()
    }
    save_file(small, out / "adapter_model.safetensors")


def _loss(model: Any, tokenizer: Any, lessons: list[list[Piece]]) -> tuple[Tensor, float]:
    """The loss on one dialogue, and the squared error of its beliefs in levels."""
    encoded = [
        [tokenizer.encode(piece.text, add_special_tokens=False) for piece in pieces]
        for pieces in lessons
    ]
    nodes, paths = tree(
        (), 0, [tuple(token for ids in pieces for token in ids) for pieces in encoded]
    )
    taught = []
    for pieces, tokens, path in zip(lessons, encoded, paths, strict=True):
        flat = [(piece, token) for piece, ids in zip(pieces, tokens, strict=True) for token in ids]
        taught += [
            (row, *pair) for row, pair in zip(path, flat[1:], strict=False) if pair[0].weight
        ]
    inputs = tree_inputs(nodes, 0, [row for row, *_ in taught], model.dtype, model.device)
    chances = model(**inputs, use_cache=False).logits[0].float().log_softmax(-1)
    digits = tokenizer.convert_tokens_to_ids([*map(str, fields.LEVELS)])
    levels = torch.tensor(fields.LEVELS, dtype=torch.float32, device=model.device)
    losses, errors = [], []
    for own, (_, piece, token) in zip(chances, taught, strict=True):
        if piece.height is None:
            losses.append(-piece.weight * own[token])
        else:
            target = (-((levels - piece.height) ** 2) / (2 * BLUR**2)).softmax(0)
            errors.append(((own[digits].softmax(0) * levels).sum() - piece.height) ** 2)
            losses.append(0.3 * errors[-1] - 0.5 * (target * own[digits]).sum())
    return torch.stack(losses).sum() / len(lessons), torch.stack(errors).mean().item()
