"""Any LangChain chat model that a Python caller passes in."""

from collections.abc import Callable
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage

from core.errors import ModelError
from core.models.backend import DEFAULT_CONTEXT_TOKENS, ChatRunnable, Profile
from core.settings import Settings

# Each provider has its own name for the cap on a reply's length.
_OUTPUT_CAP_FIELDS = ("max_tokens", "num_predict", "max_output_tokens")


class CustomBackend:
    def __init__(self, name: str, model: BaseChatModel, settings: Settings) -> None:
        self.name = name
        self.price = settings.own_price(name)
        self._model = model
        self._settings = settings

    def profile(self, check: Callable[[], None]) -> Profile:
        known = self._model.profile or {}
        context_tokens = (
            self._settings.research_agent_context_tokens
            or getattr(self._model, "num_ctx", None)
            or known.get("max_input_tokens", DEFAULT_CONTEXT_TOKENS)
        )
        return Profile(context_tokens, thinking_tokens=2000 if known.get("reasoning_output") else 0)

    def shows_schema(self) -> bool:
        return False

    def bind(self, task: str, schema: dict[str, Any], max_output_tokens: int) -> ChatRunnable:
        fields = type(self._model).model_fields
        caps = {name: max_output_tokens for name in _OUTPUT_CAP_FIELDS if name in fields}
        return self._model.model_copy(update=caps)

    def explain(self, error: Exception) -> ModelError:
        # Its text may hold a key that we were never told about, and so cannot hide.
        return ModelError(f"The model failed with {type(error).__name__}", "check how it is set up")

    def was_cut_off(self, reply: AIMessage) -> bool:
        reasons = ("finish_reason", "done_reason", "stop_reason")
        return any(reply.response_metadata.get(key) in ("length", "max_tokens") for key in reasons)
