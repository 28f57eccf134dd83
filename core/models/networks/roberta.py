"""A RoBERTa question-answering network."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from core.models.networks.layers import Array, Layers

# RoBERTa numbers positions from just after its padding token.
_FIRST_POSITION = 2


@dataclass(frozen=True)
class Roberta:
    layers: Layers

    def scores(self, token_ids: Sequence[int]) -> Array:
        """For each token: how likely the answer starts there, and ends there, as logits."""
        layers = self.layers
        words, positions, kinds = (
            layers.weights[f"roberta.embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        state = words[list(token_ids)] + positions[_FIRST_POSITION:][: len(token_ids)] + kinds[0]
        state = layers.normalise(state, "roberta.embeddings")
        for number in range(layers.count):
            layer = f"roberta.encoder.layer.{number}"
            query, key, value = (
                layers.by_head(state, f"{layer}.attention.self.{part}")
                for part in ("query", "key", "value")
            )
            fit = query @ key.swapaxes(1, 2) / math.sqrt(query.shape[-1])
            state = layers.after_attention(state, fit, value, layer)
        return layers.linear(state, "qa_outputs")
