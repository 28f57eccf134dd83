"""Loading a network from a folder, or from Hugging Face the first time."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors import SafetensorError, safe_open
from tokenizers import CompiledTokenizer, Tokenizer

from core.errors import ModelError
from core.models.networks.deberta import Deberta
from core.models.networks.entailment import Entailment
from core.models.networks.layers import Layers
from core.models.networks.roberta import Roberta
from core.models.networks.spans import SpanFinder

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_loading = threading.Lock()


def load_reading_model(name: str) -> SpanFinder:
    """Once for the whole process. Raises ModelError."""
    with _loading:
        return _reading_model(name)


def load_checking_model(name: str) -> Entailment:
    """Once for the whole process. Raises ModelError."""
    with _loading:
        return _checking_model(name)


@lru_cache(maxsize=1)
def _reading_model(name: str) -> SpanFinder:
    files = _Files("reading model", name)
    with files.in_use():
        config = files.config()
        if "RobertaForQuestionAnswering" not in config["architectures"]:
            raise files.of_another_kind("a RoBERTa question-answering model")
        ends = config["bos_token_id"], config["eos_token_id"]
        finder = SpanFinder(Roberta(files.layers()), files.tokenizer(), *ends)
        finder.find("Whole?", "Yes.")  # A missing weight shows now, and not in mid-run.
    return finder


@lru_cache(maxsize=1)
def _checking_model(name: str) -> Entailment:
    files = _Files("checking model", name)
    with files.in_use():
        config = files.config()
        labels = {label.lower(): int(at) for at, label in config.get("id2label", {}).items()}
        if not _is_deberta_v3(config) or "entailment" not in labels:
            raise files.of_another_kind("a DeBERTa-v3 entailment model")
        judge = Entailment(Deberta(files.layers()), files.tokenizer(), labels["entailment"])
        judge.chance("Whole.", "Yes.")
    return judge


def _is_deberta_v3(config: dict[str, Any]) -> bool:
    """Version 2 goes by the same class name, and has a convolution besides."""
    is_classifier = "DebertaV2ForSequenceClassification" in config["architectures"]
    return is_classifier and not config.get("conv_kernel_size")


@dataclass(frozen=True)
class _Files:
    job: str
    name: str

    @contextmanager
    def in_use(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, TypeError, LookupError, SafetensorError) as error:
            cause = f"The files of the {self.job} {self.name} cannot be used ({error})"
            raise self._error(cause, "download them afresh") from None

    def config(self) -> dict[str, Any]:
        return dict(json.loads(self._fetch("config.json").read_text(encoding="utf-8")))

    def tokenizer(self) -> CompiledTokenizer:
        return Tokenizer.from_file(self._fetch("tokenizer.json")).compile()

    def layers(self) -> Layers:
        config, weights = self.config(), {}
        with safe_open(self._fetch("model.safetensors"), "np") as stored:
            for key in stored.keys():  # noqa: SIM118
                # Half of all the weights, of which a text needs only a few rows.
                stays_small = "word_embeddings" in key
                weights[key] = np.asarray(stored.get_tensor(key), None if stays_small else "f4")
        count, heads = config["num_hidden_layers"], config["num_attention_heads"]
        return Layers(weights, count, heads, config["layer_norm_eps"])

    def of_another_kind(self, wanted: str) -> ModelError:
        return self._error(f"The {self.job} {self.name} is of another kind", f"name {wanted}")

    def _fetch(self, file: str) -> Path:
        folder = Path(self.name).expanduser()
        if folder.is_dir():
            if not (folder / file).is_file():
                cause = f"The {self.job}'s folder {self.name} has no {file}"
                raise self._error(cause, f"put {', '.join(_FILES)} there")
            return folder / file
        try:
            # Once it is here, nothing is asked of the network again.
            kept = try_to_load_from_cache(self.name, file)
            is_kept = isinstance(kept, str)
            return Path(str(kept) if is_kept else hf_hub_download(self.name, file, token=False))
        except Exception as error:  # The client passes on its transport's errors as they come.
            cause = f"The {self.job} {self.name} could not be downloaded ({type(error).__name__})"
            raise self._error(cause, "check its name and the connection") from None

    def _error(self, cause: str, remedy: str) -> ModelError:
        return ModelError(cause, f"{remedy}, or stop using the {self.job} in Settings")
