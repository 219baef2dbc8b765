"""Fits the forecaster's networks."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from tqdm import trange

from engine.ports import Floats
from models.forecast import embedded
from models.forecast.rows import Rows
from models.forecast.words import BUCKETS
from models.training.forecast_rows import Table

MEMBERS = 3
WIDTH = 96
WORD_PENALTY = 6e-5
DECAY = 0.2
NOISE = 0.07
BATCH = {"response": 384, "offer": 384, "limit": 128, "option": 48}


def fit_forecaster(sources: list[tuple[Table, float]], steps: int) -> dict[str, Floats]:
    """`sources` are tables with their share of each batch, whatever their size."""
    torch.manual_seed(0)
    data, odds = {}, {}
    for task in BATCH:
        having = [(table[task], share) for table, share in sources if task in table]
        if having:
            data[task] = [
                torch.from_numpy(np.concatenate(c))
                for c in zip(*(t for t, _ in having), strict=True)
            ]
            odds[task] = torch.cat(
                [torch.full((len(t[0]),), share / len(t[0])) for t, share in having]
            )
    weights = _initial(data)
    words = [weight for name, weight in weights.items() if name.endswith(".words")]
    layers = [weight for name, weight in weights.items() if not name.endswith(".words")]
    groups = [{"params": words, "weight_decay": 0}, {"params": layers, "weight_decay": DECAY}]
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, total_steps=steps, pct_start=0.1
    )
    picks = {t: torch.multinomial(odds[t], steps * BATCH[t], True).view(steps, -1) for t in data}
    for step in trange(steps, desc="forecaster", mininterval=5):
        losses = [
            _loss(weights, task, *(c[picks[task][step]] for c in data[task])) for task in data
        ]
        losses += [WORD_PENALTY * weight.square().sum() for weight in words]
        torch.stack(losses).sum().backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def _initial(data: dict[str, list[Tensor]]) -> dict[str, Tensor]:
    offer_features = data["response"][2].shape[1]
    weights = {
        "response.words": torch.zeros(2, BUCKETS),
        "offer.words": torch.zeros(2, BUCKETS),
        "response.others": torch.zeros(MEMBERS, offer_features, 3),
    }
    for task, (numbers, *_) in data.items():
        size = 4 + offer_features if task == "response" else 3
        weights |= {
            f"{task}.numbers": 0.1 * torch.randn(MEMBERS, numbers.shape[1], WIDTH),
            f"{task}.bias": torch.zeros(MEMBERS, 1, WIDTH),
            f"{task}.mix": 0.1 * torch.randn(MEMBERS, WIDTH, WIDTH),
            f"{task}.out": 0.02 * torch.randn(MEMBERS, WIDTH, size),
            f"{task}.out_bias": torch.zeros(MEMBERS, 1, size),
        }
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def _loss(
    weights: dict[str, Tensor],
    task: str,
    numbers: Tensor,
    words: Tensor,
    extra: Tensor,
    answer: Tensor,
) -> Tensor:
    # Advice is given before any words are chosen, so whole messages go missing in training too.
    kept = torch.rand(len(words), 2, 1) > 0.3
    inputs: list[Any] = [
        numbers + NOISE * torch.randn_like(numbers),
        words.long() * kept,
        extra.nan_to_num(),
    ]
    rows = Rows(*inputs)
    answers = answer.expand(MEMBERS, -1)
    if task == "response":
        accept, others = embedded.response_logits(torch, weights, rows)
        which = cross_entropy(others.flatten(0, 1), answers.flatten().long() - 1, ignore_index=-1)
        return binary_cross_entropy_with_logits(accept, (answers == 0).float()) + 0.3 * which
    if task == "option":
        logits = embedded.option_logits(weights, rows).masked_fill(extra[..., 0].isnan(), -1e4)
        return 0.2 * cross_entropy(logits.flatten(0, 1), answers.flatten().long())
    errors: Tensor = answers[..., None] - embedded.quantiles(weights, task, rows)
    levels = torch.tensor(embedded.QUANTILES)
    return 8 * torch.maximum(levels * errors, (levels - 1) * errors).mean()
