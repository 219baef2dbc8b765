"""The small fitted head that turns a frozen model's features into evidence about priorities."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.game import Issue, Rules
from engine.ports import Floats
from engine.view import Terms
from models.language.interface import LanguageModel
from models.teacher.features import issue_features
from models.text.evidence import rank_basis

SHIPPED = Path(__file__).parents[1] / "weights" / "teachers"
# Quantising a model keeps its signature this alike; fine-tuning or another model does not.
ALIKE = 0.9
_GOODS = tuple(Issue(name=name, kind="share", total=3) for name in ("tea", "rope", "soap"))
_SAMPLE = ("A: Hello! What do you need?\n", "B: Rope, above all. I have plenty of soap.\n")


def signature(model: LanguageModel) -> Floats:
    """Tells a model by what it computes, whatever its file is called and whichever backend runs it."""
    return issue_features(
        model, Terms(_GOODS, Rules(), ((1,) * 3, (-1,) * 3)), [(_SAMPLE, 1)]
    ).ravel()


@dataclass(frozen=True)
class Head:
    signature: Floats
    # From an issue's features to how high it ranks.
    weights: Floats
    # How much of the score after their previous message is kept.
    memory: float
    clip: float
    # The inverse temperatures of the embedded evidence and of the teacher's, when pooled.
    own_weight: float
    teacher_weight: float

    def updated(self, before: Floats | None, features: Floats) -> Floats:
        """Each score is of the whole talk so far, so scores are averaged, never multiplied."""
        scores: Floats = features @ self.weights
        return scores if before is None else self.memory * before + (1 - self.memory) * scores

    def pooled(self, embedded: Floats, scores: Floats) -> Floats:
        """Log-likelihoods of each issue holding each rank; leading axes pass through."""
        taught = scores.clip(-self.clip, self.clip)[..., None] * rank_basis(scores.shape[-1])[0]
        return np.asarray(self.own_weight * embedded + self.teacher_weight * taught)

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            np.savez_compressed(
                file, allow_pickle=False, **{k: np.float32(v) for k, v in vars(self).items()}
            )


def head_for(model: LanguageModel, folders: Iterable[Path]) -> Head | None:
    paths = [path for folder in (*folders, SHIPPED) for path in sorted(folder.glob("*.npz"))]
    # A server is asked nothing unless a head could be for it.
    size = 3 * (3 + len(model.description.layers_at((0, 0, 0))) * model.description.width)
    own = None
    for path in paths:
        with np.load(path) as stored:
            head = Head(**{k: v if v.ndim else float(v) for k, v in stored.items()})  # type: ignore[arg-type]
        if len(head.signature) == size:
            own = signature(model) if own is None else own
            if np.corrcoef(own, head.signature)[0, 1] > ALIKE:
                return head
    return None
