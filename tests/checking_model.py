"""Checking models of the real kind, but tiny."""

import json

import numpy as np
from safetensors.numpy import save_file

_WIDTH = 4
_TOKENS = ["[PAD]", "[CLS]", "[SEP]", "Ġ", *map(chr, range(33, 127))]
_LAYER = "deberta.encoder.layer.0"
_SQUARE = [
    *(f"{_LAYER}.attention.self.{part}_proj" for part in ("query", "key", "value")),
    *(f"{_LAYER}.{part}.dense" for part in ("attention.output", "intermediate", "output")),
    "pooler.dense",
]
_NORMALISED = [
    *("deberta.embeddings", "deberta.encoder"),
    *(f"{_LAYER}.attention.output", f"{_LAYER}.output"),
]
_SHAPES = {
    "deberta.embeddings.word_embeddings.weight": (len(_TOKENS), _WIDTH),
    "deberta.encoder.rel_embeddings.weight": (512, _WIDTH),
    "classifier.weight": (2, _WIDTH),
    "classifier.bias": (2,),
    **{f"{name}.weight": (_WIDTH, _WIDTH) for name in _SQUARE},
    **{f"{name}.bias": (_WIDTH,) for name in _SQUARE},
    **{
        f"{name}.LayerNorm.{part}": (_WIDTH,) for name in _NORMALISED for part in ("weight", "bias")
    },
}


def write_checking_model(folder, weights=None):
    """Each character is a token. By default it says yes to whatever has a "!" in it."""
    folder.mkdir(parents=True)
    bytes_ = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": bytes_,
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {"type": "BPE", "vocab": {t: n for n, t in enumerate(_TOKENS)}, "merges": []},
    }
    config = {
        "architectures": ["DebertaV2ForSequenceClassification"],
        "id2label": {"0": "neutral", "1": "ENTAILMENT"},
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "layer_norm_eps": 1e-7,
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer), encoding="utf-8")
    (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")
    stored = {name: one.astype(np.float16) for name, one in (weights or _liking("!")).items()}
    save_file(stored, folder / "model.safetensors")
    return folder


def random_weights():
    generator = np.random.RandomState(7)  # NumPy promises never to change this stream.
    return {name: generator.normal(size=shape) for name, shape in _SHAPES.items()}


def _liking(character):
    weights = {name: np.zeros(shape) for name, shape in _SHAPES.items()}
    for name in _NORMALISED:
        weights[f"{name}.LayerNorm.weight"] += 1
    words = [[1, -1, 0, 0] if token == character else [0, 0, 1, -1] for token in _TOKENS]
    weights["deberta.embeddings.word_embeddings.weight"] += words
    # Every token is attended to alike, so one liked token anywhere reaches the first.
    weights[f"{_LAYER}.attention.self.value_proj.weight"][0, 0] = 5000
    weights[f"{_LAYER}.attention.output.dense.weight"][0, 0] = 1
    weights["pooler.dense.weight"][0, 0] = 1
    weights["classifier.weight"][1, 0] = 10
    weights["classifier.bias"][1] = -6
    return weights
