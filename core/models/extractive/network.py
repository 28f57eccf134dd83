"""A RoBERTa question-answering network, run with NumPy.

PyTorch would add gigabytes to run these few lines, and few such models are published as ONNX.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

# RoBERTa numbers positions from just after its padding token.
FIRST_POSITION = 2


@dataclass(frozen=True)
class Network:
    weights: Mapping[str, Array]
    layers: int
    heads: int
    epsilon: float

    def scores(self, token_ids: Sequence[int]) -> Array:
        """For each token: how likely the answer starts there, and ends there, as logits."""
        words, positions, kinds = (
            self.weights[f"roberta.embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        state = words[list(token_ids)] + positions[FIRST_POSITION:][: len(token_ids)] + kinds[0]
        state = self._normalise(state, "roberta.embeddings")
        for number in range(self.layers):
            layer = f"roberta.encoder.layer.{number}"
            state = self._add(state, self._attend(state, layer), f"{layer}.attention.output")
            widened = _gelu(self._linear(state, f"{layer}.intermediate.dense"))
            state = self._add(state, widened, f"{layer}.output")
        return self._linear(state, "qa_outputs")

    def _attend(self, state: Array, layer: str) -> Array:
        query, key, value = (
            self._linear(state, f"{layer}.attention.self.{part}")
            .reshape(len(state), self.heads, -1)
            .swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        fit = query @ key.swapaxes(1, 2) / math.sqrt(query.shape[-1])
        shares = np.exp(fit - fit.max(axis=-1, keepdims=True))
        mixed: Array = shares / shares.sum(axis=-1, keepdims=True) @ value
        return mixed.swapaxes(0, 1).reshape(len(state), -1)

    def _add(self, state: Array, change: Array, name: str) -> Array:
        return self._normalise(state + self._linear(change, f"{name}.dense"), name)

    def _linear(self, state: Array, name: str) -> Array:
        return state @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _normalise(self, state: Array, name: str) -> Array:
        centred = state - state.mean(axis=-1, keepdims=True)
        scaled: Array = centred / np.sqrt(centred.var(axis=-1, keepdims=True) + self.epsilon)
        scale, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return scaled * scale + shift


def _gelu(x: Array) -> Array:
    """The usual approximation, as NumPy has no error function."""
    smooth: Array = x / 2 * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)))
    return smooth
