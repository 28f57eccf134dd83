"""Judging whether a text bears out a statement."""

import threading
from dataclasses import dataclass, field

from tokenizers import CompiledTokenizer

from core.models.networks.deberta import LONGEST_INPUT, Deberta
from core.models.networks.layers import softmax
from core.models.networks.tokens import token_ids

_LONGEST_STATEMENT = 200


@dataclass(frozen=True)
class Entailment:
    network: Deberta
    tokenizer: CompiledTokenizer
    label: int
    """Which of the network's outputs stands for "it follows"."""
    _turn: threading.Lock = field(default_factory=threading.Lock)

    def chance(self, statement: str, text: str) -> float:
        opener, separator = self.tokenizer.encode("").ids
        # This vocabulary has "[SEP]" as an ordinary word too.
        stated, body = (
            [one for one in token_ids(self.tokenizer, part) if one not in (opener, separator)]
            for part in (statement, text)
        )
        # Cut short, a statement would pass on its first half.
        if not stated or not body or len(stated) > _LONGEST_STATEMENT:
            return 0.0
        body = body[: LONGEST_INPUT - len(stated) - 3]
        with self._turn:
            logits = self.network.logits([opener, *body, separator, *stated, separator])
        return float(softmax(logits)[self.label])
