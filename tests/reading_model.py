"""A reading model of the real kind, but tiny, that points at the words it is told to like."""

import json

import numpy as np
from safetensors.numpy import save_file

_WIDTH = 4
_SPECIAL = ["<s>", "<pad>", "</s>"]
_LINEAR = [
    *(f"attention.self.{part}" for part in ("query", "key", "value")),
    *("attention.output.dense", "intermediate.dense", "output.dense"),
]


def write_reading_model(folder, likes="0123456789", kind="RobertaForQuestionAnswering"):
    """Each character is a token. A run of liked ones is the answer; with none, there is none."""
    folder.mkdir(parents=True)
    tokens = [*_SPECIAL, "Ġ", *map(chr, range(33, 127))]
    bytes_ = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": bytes_,
        "decoder": bytes_,
        "model": {"type": "BPE", "vocab": {t: n for n, t in enumerate(tokens)}, "merges": []},
    }
    config = {
        "architectures": [kind],
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "layer_norm_eps": 1e-5,
        "bos_token_id": 0,
        "eos_token_id": 2,
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer), encoding="utf-8")
    (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")
    save_file(_weights(tokens, likes), folder / "model.safetensors")
    return folder


def _weights(tokens, likes):
    liking = [0 if token == "<s>" else 1 if token in likes else -1 for token in tokens]
    # The later a token, the less it is liked as a start and the more as an end.
    lateness = np.outer(np.linspace(0, 0.01, 386), [0, 0, 1, -1])
    weights = {
        "roberta.embeddings.word_embeddings.weight": np.outer(liking, [1, -1, 0, 0]),
        "roberta.embeddings.position_embeddings.weight": lateness,
        "roberta.embeddings.token_type_embeddings.weight": np.zeros((1, _WIDTH)),
        "qa_outputs.weight": np.array([[4, 0, -1, 0], [4, 0, 1, 0]]),
        "qa_outputs.bias": np.zeros(2),
    }
    layer = "roberta.encoder.layer.0"
    for name in _LINEAR:
        weights[f"{layer}.{name}.weight"] = np.zeros((_WIDTH, _WIDTH))
        weights[f"{layer}.{name}.bias"] = np.zeros(_WIDTH)
    for name in ("roberta.embeddings", f"{layer}.attention.output", f"{layer}.output"):
        weights[f"{name}.LayerNorm.weight"] = np.ones(_WIDTH)
        weights[f"{name}.LayerNorm.bias"] = np.zeros(_WIDTH)
    return {name: values.astype(np.float32) for name, values in weights.items()}
