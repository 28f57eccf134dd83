"""Finding the words of a text that answer a question."""

import threading
from dataclasses import dataclass, field

import numpy as np
from tokenizers import CompiledTokenizer

from core.models.extractive.network import Network
from core.models.stepwise.pointing import Span

# The lengths that such models are trained on, in tokens.
_LONGEST_INPUT, _LONGEST_QUESTION, _LONGEST_ANSWER = 384, 64, 30
_LONGEST_LEAD_IN = 96


@dataclass(frozen=True)
class SpanFinder:
    network: Network
    tokenizer: CompiledTokenizer
    opener: int
    separator: int
    # One reading already uses every core, and several at once would only take more memory.
    _turn: threading.Lock = field(default_factory=threading.Lock)

    def find(self, question: str, text: str, lead_in: str = "") -> Span | None:
        if not text.strip():
            return None
        asked = self._encode(question)[-_LONGEST_QUESTION:]
        before = [self.opener, *asked, self.separator, self.separator]
        before += self._encode(lead_in)[:_LONGEST_LEAD_IN]
        body = self._encode(f" {text}")[: _LONGEST_INPUT - len(before) - 1]
        with self._turn:
            scores = self.network.scores([*before, *body, self.separator])
        starts, ends = scores[len(before) : -1].T
        lengths = np.arange(len(body)) - np.arange(len(body))[:, None]
        allowed = (lengths >= 0) & (lengths < _LONGEST_ANSWER)
        pairs = np.where(allowed, starts[:, None] + ends, -np.inf)
        first, last = divmod(int(pairs.argmax()), len(body))
        words = self.tokenizer.decode(body[first : last + 1]).strip()
        start = text.find(words, max(0, len(self.tokenizer.decode(body[:first])) - 2))
        # The opening token stands for "the text does not say".
        lead = float(pairs[first, last] - scores[0].sum())
        return Span(words, start, lead) if words and start >= 0 else None

    def _encode(self, text: str) -> list[int]:
        # A page that spells out "</s>" must not get to end the input.
        return self.tokenizer.encode(
            text,
            add_special_tokens=False,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        ).ids
