"""The training loop of the text model, resumable from its checkpoint."""

from pathlib import Path
from random import Random

import torch
from tqdm import tqdm

from engine.ports import Floats
from models.text.message import Parser
from models.training.lessons import Lesson
from models.training.losses import batch_loss, play, rank_scores
from models.training.network import Network

SAVE_EVERY = 200


def fit(
    network: Network,
    parser: Parser,
    lessons: list[Lesson],
    checkpoint: Path,
    rate: float,
    batch: int = 6,
) -> None:
    """One pass over `lessons`, in their order. `rate` is the encoder's peak learning rate."""
    encoder = [weight for weight in network.encoder.parameters() if weight.requires_grad]
    groups = [{"params": encoder}, {"params": list(network.heads.parameters())}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    steps, done = len(lessons) // batch, 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    network.train()
    recent = torch.zeros(2)
    progress = tqdm(range(done, steps), checkpoint.stem, total=steps, initial=done, mininterval=5)
    for step in progress:
        pace = min((step + 1) / (0.06 * steps), (steps - step) / (0.8 * steps), 1)
        for group, peak in zip(optimiser.param_groups, (rate, rate * 14), strict=True):
            group["lr"] = peak * pace
        losses = batch_loss(network, parser, lessons[step * batch :][:batch], Random(step))
        (losses[0] + losses[1]).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        optimiser.zero_grad()
        recent += (torch.stack(losses).detach() - recent) / min(step - done + 1, 50)
        progress.set_postfix_str(f"reading {recent[0]:.3f} belief {recent[1]:.3f}", refresh=False)
        if (step + 1) % SAVE_EVERY == 0 or step + 1 == steps:
            partial = checkpoint.with_suffix(".partial")
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state | {"done": step + 1}, partial)
            partial.replace(checkpoint)
    network.eval()


@torch.no_grad()
def believe(network: Network, parser: Parser, lessons: list[Lesson]) -> list[Floats]:
    """Each lesson's rank scores after each turn."""
    found = []
    for start in range(0, len(lessons), 16):
        batch = lessons[start : start + 16]
        for lesson, steps in zip(batch, play(network, parser, batch, None), strict=True):
            found.append(rank_scores(network, lesson, steps).numpy())
    return found
