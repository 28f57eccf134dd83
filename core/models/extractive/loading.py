"""Loading the reading model from a folder, or from Hugging Face the first time."""

import json
import threading
from functools import lru_cache
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from core.errors import ModelError
from core.models.extractive.network import Network
from core.models.extractive.spans import SpanFinder

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_OR_GO_WITHOUT = "or stop using the reading model in Settings"
_loading = threading.Lock()


def load_reading_model(name: str) -> SpanFinder:
    """Once for the whole process. Raises ModelError."""
    with _loading:
        return _load(name)


@lru_cache(maxsize=1)
def _load(name: str) -> SpanFinder:
    remedy = f"name a RoBERTa question-answering model, {_OR_GO_WITHOUT}"
    try:
        config = json.loads(_fetch(name, "config.json").read_text(encoding="utf-8"))
        if "RobertaForQuestionAnswering" not in config["architectures"]:
            raise ModelError(f"The reading model {name} is of another kind", remedy)
        stored = load_file(_fetch(name, "model.safetensors"))
        network = Network(
            {key: np.asarray(values, np.float32) for key, values in stored.items()},
            layers=config["num_hidden_layers"],
            heads=config["num_attention_heads"],
            epsilon=config["layer_norm_eps"],
        )
        tokenizer = Tokenizer.from_file(_fetch(name, "tokenizer.json")).compile()
        finder = SpanFinder(network, tokenizer, config["bos_token_id"], config["eos_token_id"])
        finder.find("Whole?", "Yes.")  # A missing weight shows now, and not in mid-run.
    except (OSError, ValueError, TypeError, LookupError, SafetensorError) as error:
        raise ModelError(
            f"The files of the reading model {name} cannot be used ({error})",
            f"download them afresh, {_OR_GO_WITHOUT}",
        ) from None
    return finder


def _fetch(name: str, file: str) -> Path:
    folder = Path(name).expanduser()
    if folder.is_dir():
        if not (folder / file).is_file():
            remedy = f"put {', '.join(_FILES)} there, {_OR_GO_WITHOUT}"
            raise ModelError(f"The reading model's folder {name} has no {file}", remedy)
        return folder / file
    try:
        # Once it is here, nothing is asked of the network again.
        kept = try_to_load_from_cache(name, file)
        return Path(kept if isinstance(kept, str) else hf_hub_download(name, file, token=False))
    except Exception as error:  # The client passes on its transport's errors as they come.
        raise ModelError(
            f"The reading model {name} could not be downloaded ({type(error).__name__})",
            f"check its name and the connection, {_OR_GO_WITHOUT}",
        ) from None
