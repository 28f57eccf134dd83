"""What a chat back end must provide. Vendor types and exceptions stop behind this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage
from langchain_core.runnables import Runnable

from core.errors import ModelError
from core.records.backends import Price

ChatRunnable = Runnable[LanguageModelInput, AIMessage]

# Under about four billion parameters, a model cannot plan or write from a full prompt.
_SMALL_MODEL_PARAMETERS = 3_500_000_000
DEFAULT_CONTEXT_TOKENS = 16_384
# Held for every call, so that the most a run can cost is known before it starts.
MOST_INPUT_TOKENS, MOST_OUTPUT_TOKENS = 24_000, 9_000


@dataclass(frozen=True)
class Profile:
    context_tokens: int = DEFAULT_CONTEXT_TOKENS
    small: bool = False
    thinking_tokens: int = 0
    """Output that the model spends before its reply, and that counts against the cap."""


def is_small(parameters: int | None) -> bool:
    """A model of unknown size is taken to be capable."""
    return bool(parameters and parameters < _SMALL_MODEL_PARAMETERS)


class Backend(Protocol):
    name: str
    price: Price | None

    def profile(self, check: Callable[[], None]) -> Profile:
        """What the model can do. May ask its server once, polling `check`. Raises ModelError."""

    def shows_schema(self) -> bool:
        """Whether the service shows the reply's schema to the model, so the prompt need not."""

    def bind(self, task: str, schema: dict[str, Any], max_output_tokens: int) -> ChatRunnable: ...

    def explain(self, error: Exception) -> ModelError:
        """The failure in plain words, with no key in it."""

    def was_cut_off(self, reply: AIMessage) -> bool: ...
