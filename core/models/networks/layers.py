"""The arithmetic that both networks are made of."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]


@dataclass(frozen=True)
class Layers:
    weights: Mapping[str, Array]
    count: int
    heads: int
    epsilon: float

    def linear(self, state: Array, name: str) -> Array:
        return state @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def by_head(self, state: Array, name: str) -> Array:
        """Projected, and laid out as head, token, value."""
        return self.linear(state, name).reshape(len(state), self.heads, -1).swapaxes(0, 1)

    def normalise(self, state: Array, name: str) -> Array:
        centred = state - state.mean(axis=-1, keepdims=True)
        scaled: Array = centred / np.sqrt(centred.var(axis=-1, keepdims=True) + self.epsilon)
        scale, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return scaled * scale + shift

    def after_attention(self, state: Array, fit: Array, values: Array, layer: str) -> Array:
        """The rest of a layer, once it is known how well each token fits each other."""
        mixed = (softmax(fit) @ values).swapaxes(0, 1).reshape(len(state), -1)
        state = self._add(state, mixed, f"{layer}.attention.output")
        widened = gelu(self.linear(state, f"{layer}.intermediate.dense"))
        return self._add(state, widened, f"{layer}.output")

    def _add(self, state: Array, change: Array, name: str) -> Array:
        return self.normalise(state + self.linear(change, f"{name}.dense"), name)


def softmax(logits: Array) -> Array:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Array = raised / raised.sum(axis=-1, keepdims=True)
    return shares


def gelu(x: Array) -> Array:
    """The usual approximation, as NumPy has no error function."""
    smooth: Array = x / 2 * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)))
    return smooth
