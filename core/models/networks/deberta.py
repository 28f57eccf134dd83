"""A DeBERTa-v3 classifier (He and others, 2021). Its tokens know their distances, not places."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.models.networks.layers import Array, Layers, gelu

LONGEST_INPUT = 512
_LAYER = "deberta.encoder.layer.{}"


class Deberta:
    def __init__(self, layers: Layers) -> None:
        self._layers = layers
        table = layers.weights["deberta.encoder.rel_embeddings.weight"]
        distances = layers.normalise(table, "deberta.encoder")
        self._buckets = _buckets(len(table) // 2)
        # These do not depend on the text, and cost more than a short text does.
        self._distances = [
            self._project(distances, number, "query", "key") for number in range(layers.count)
        ]

    def logits(self, token_ids: Sequence[int]) -> Array:
        layers, size = self._layers, len(token_ids)
        words = layers.weights["deberta.embeddings.word_embeddings.weight"][list(token_ids)]
        state = layers.normalise(words.astype(np.float32), "deberta.embeddings")
        buckets = self._buckets[:size, :size]
        used = slice(buckets.min(), buckets.max() + 1)
        bucket, row, column = buckets - used.start, np.arange(size)[:, None], np.arange(size)
        for number, (far_query, far_key) in enumerate(self._distances):
            query, key, value = self._project(state, number, "query", "key", "value")
            fit = query @ key.swapaxes(1, 2)
            fit += (query @ far_key[:, used].swapaxes(1, 2))[:, row, bucket]
            fit += (key @ far_query[:, used].swapaxes(1, 2))[:, column, bucket]
            fit /= math.sqrt(3 * query.shape[-1])
            state = layers.after_attention(state, fit, value, _LAYER.format(number))
        return layers.linear(gelu(layers.linear(state[0], "pooler.dense")), "classifier")

    def _project(self, state: Array, number: int, *parts: str) -> list[Array]:
        attention = f"{_LAYER.format(number)}.attention.self"
        return [self._layers.by_head(state, f"{attention}.{part}_proj") for part in parts]


def _buckets(each_way: int) -> NDArray[np.intp]:
    """For each two tokens, the row that stands for their distance. Far ones share rows."""
    apart = np.arange(LONGEST_INPUT)[:, None] - np.arange(LONGEST_INPUT)
    near = each_way // 2
    growth = np.log(np.maximum(abs(apart), near) / near) / math.log((LONGEST_INPUT - 1) / near)
    far = np.sign(apart) * (near + np.ceil(growth * (near - 1)))
    rows = np.where(abs(apart) <= near, apart, far) + each_way
    return rows.clip(0, 2 * each_way - 1).astype(np.intp)
