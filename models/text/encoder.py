"""Runs the shipped sentence encoder."""

from pathlib import Path

import numpy as np
import onnxruntime

from engine.ports import Floats
from models.text.message import Message

# Longer than the encoder was tuned on; a long mail is read in overlapping windows.
WINDOW = 128
MARGIN = 16


class Encoder:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        # One thread leaves the other core to the interface, and short texts gain little from two.
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])

    def states(self, message: Message) -> Floats:
        """A state per token; the first is the mean of the message."""
        count = len(message.ids)
        if count <= WINDOW + MARGIN:
            return self._run(message, list(range(count)))
        parts, means = [], []
        for start in range(1, count - 1, WINDOW - 2 * MARGIN):
            end = min(start + WINDOW - 2 * MARGIN, count - 1)
            first, last = max(start - MARGIN, 1), min(end + MARGIN, count - 1)
            states = self._run(message, [0, *range(first, last), count - 1])
            parts.append(states[1 + start - first : 1 + end - first])
            means.append(states[0] * (end - start) / (count - 2))
        whole = np.sum(means, axis=0, keepdims=True)
        return np.concatenate([whole, *parts, whole])

    def _run(self, message: Message, tokens: list[int]) -> Floats:
        inputs = {"ids": message.ids, "kinds": message.kinds}
        feed = {name: np.array(values, np.int64)[None, tokens] for name, values in inputs.items()}
        states: Floats = self._session.run(None, feed)[0][0]
        return states
