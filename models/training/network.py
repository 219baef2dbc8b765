"""The text model in torch: a sentence encoder under the chooser and the evidence network."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

from models.text.evidence import MEMORY, MOVE_FEATURES
from models.text.message import Message

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
FEATURES = 768
WIDTH = 128


class Encoder(nn.Module):
    """Token states, with the mean of the message in place of the first."""

    def __init__(self) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(
            ENCODER,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        embeddings = self.bert.embeddings
        # Frozen words keep their pretrained neighbours, so unseen wordings still read well.
        embeddings.word_embeddings.requires_grad_(False)
        kinds = embeddings.token_type_embeddings.weight[:1].repeat(4, 1).detach()
        kinds[1:] += 0.01 * torch.randn_like(kinds[1:])
        embeddings.token_type_embeddings = nn.Embedding.from_pretrained(kinds, freeze=False)

    def forward(self, ids: Tensor, kinds: Tensor) -> Tensor:
        mask = ids != 0
        states = self.bert(ids, attention_mask=mask, token_type_ids=kinds).last_hidden_state
        mean = (states * mask[..., None]).sum(1, keepdim=True) / mask.sum(1)[:, None, None]
        return torch.cat([mean, states[:, 1:]], 1)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = Encoder()
        size = self.encoder.bert.config.hidden_size
        shapes = {
            "anchor": (size, WIDTH, 0.06),
            "link": (size, WIDTH, 0.06),
            "feature": (FEATURES, WIDTH, 0.03),
            "mix": (WIDTH, WIDTH, 0.06),
            "kind": (FEATURES, WIDTH, 0.02),
            "direct": (FEATURES, 1, 0.0),
            "gate.own": (WIDTH, 2 * MEMORY, 0.08),
            "gate.others": (WIDTH, 2 * MEMORY, 0.03),
            "gate.memory": (MEMORY, 2 * MEMORY, 0.05),
            "gate.bias": (1, 2 * MEMORY, 0.0),
            "ranks": (MEMORY, 3, 0.03),
        }
        for role in ("said", "heard"):
            shapes[f"{role}.mention"] = (size, WIDTH, 0.05)
            shapes[f"{role}.whole"] = (size, WIDTH, 0.03)
            shapes[f"{role}.asked"] = (size, WIDTH, 0.02)
            shapes[f"{role}.reply"] = (size, WIDTH, 0.03)
            shapes[f"{role}.move"] = (MOVE_FEATURES, WIDTH, 0.15)
        self.heads = nn.ParameterDict(
            {
                name.replace(".", "_"): scale * torch.randn(a, b)
                for name, (a, b, scale) in shapes.items()
            }
        )
        with torch.no_grad():
            self.heads["gate_bias"][:, :MEMORY] = -1.5  # Start by keeping what was heard.
        self.features: dict[str, int] = {}

    @property
    def weights(self) -> dict[str, Tensor]:
        named = {name.replace("_", "."): weight for name, weight in self.heads.items()}
        return named | {"direct": named["direct"][:, 0]}

    def feature_id(self, feature: str) -> int:
        # 0 pads a row; 1 is never trained, and stands for a feature first met at run time.
        return self.features.setdefault(feature, len(self.features) + 2)

    def get_extra_state(self) -> dict[str, int]:
        return self.features

    def set_extra_state(self, state: dict[str, int]) -> None:
        self.features = dict(state)

    def encode(self, messages: list[Message]) -> list[Tensor]:
        """Encode in groups of like length, to spend little on padding."""
        order = sorted(range(len(messages)), key=lambda index: len(messages[index].ids))
        groups: list[list[int]] = []
        for index in order:
            if not groups or len(messages[index].ids) > 1.25 * len(messages[groups[-1][0]].ids) + 3:
                groups.append([])
            groups[-1].append(index)
        states = {}
        for group in groups:
            ids, kinds = (
                nn.utils.rnn.pad_sequence(
                    [torch.tensor(getattr(messages[i], key)) for i in group], True
                )
                for key in ("ids", "kinds")
            )
            for index, row in zip(group, self.encoder(ids, kinds).unbind(), strict=True):
                states[index] = row[: len(messages[index].ids)]
        return [states[index] for index in range(len(messages))]
