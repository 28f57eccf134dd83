"""OpenAI, and any server that speaks its Chat Completions protocol, through langchain-openai."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

import genai_prices
from langchain.chat_models import init_chat_model
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage

from core.calls import limit_reply, retry_after_seconds
from core.errors import InvalidInputError, ModelError
from core.models import openai_server as server
from core.models.backend import DEFAULT_CONTEXT_TOKENS, ChatRunnable, Profile
from core.records.backends import Diagnosis, Price
from core.settings import Settings

# The service's own list mixes in speech, image and retired models, and does not say which is which.
_SUGGESTED = ["gpt-5.4-mini", "gpt-6-luna", "gpt-5.4"]
_THINKING_TOKENS = 2000
_OPTIONAL = {
    "temperature": ("temperature",),
    "response_format": ("response_format", "json_schema", "schema"),
    "reasoning_effort": ("reasoning_effort",),
}


def list_models(settings: Settings) -> list[str]:
    if not settings.openai_api_key:
        return []
    if server.is_official(settings):
        return _SUGGESTED
    served = [entry["id"] for entry in server.served_models(settings) if "embed" not in entry["id"]]
    return [name for name in _SUGGESTED if name in served] or served or _SUGGESTED


def check_setup(settings: Settings) -> None:
    if not settings.openai_api_key:
        fix = "set OPENAI_API_KEY (any text will do for a local server), or choose another model"
        raise InvalidInputError("There is no OpenAI key", fix)
    if not settings.openai_api_key.get_secret_value().isascii():
        raise InvalidInputError("OPENAI_API_KEY holds a stray character", "paste the key again")


@cache
def price_of(model: str) -> Price | None:
    def usd_per_million(**usage: int) -> float:
        # Priced on a short prompt, as ours are: some models charge more for very long ones.
        price = genai_prices.calc_price(genai_prices.Usage(**usage), model, provider_id="openai")
        return float(price.total_price * 1000)

    try:
        return Price(
            usd_per_million_input_tokens=usd_per_million(input_tokens=1000),
            usd_per_million_output_tokens=usd_per_million(output_tokens=1000),
        )
    except LookupError:
        return None


def diagnose(settings: Settings) -> Diagnosis:
    try:
        check_setup(settings)
        status = server.get_models(settings).status_code
    except InvalidInputError as error:
        return Diagnosis(name="OpenAI", ok=False, detail=str(error))
    except server.LOOKUP_FAILURES:
        return Diagnosis(name="OpenAI", ok=False, detail=str(_unreachable(settings)))
    if status in (401, 403):
        return Diagnosis(name="OpenAI", ok=False, detail=str(_bad_key(settings)))
    if status != 200:
        detail = f"The server answered with status {status}; check OPENAI_BASE_URL."
        return Diagnosis(name="OpenAI", ok=False, detail=detail)
    return Diagnosis(name="OpenAI", ok=True, detail="The key was accepted.")


class ChatBackend:
    def __init__(self, model: str, settings: Settings) -> None:
        self.name = f"openai:{model}"
        self.price = settings.own_price(self.name) or price_of(model)
        self._model = model
        self._settings = settings
        self._rejected: set[str] = set()
        self._profile: Profile | None = None
        self._asking = threading.Lock()

    def profile(self, check: Callable[[], None]) -> Profile:
        with self._asking:
            self._profile = self._profile or self._find_profile(check)
            return self._profile

    def shows_schema(self) -> bool:
        return bool(self._known) and "response_format" not in self._rejected

    def bind(self, task: str, schema: dict[str, Any], max_output_tokens: int) -> ChatRunnable:
        # Sent as extra fields, because the client's own parser raises on a cut-off or fenced
        # reply and so loses its token count.
        body: dict[str, Any] = {
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": task, "strict": True, "schema": schema},
            }
        }
        if "low" in self._known.get("reasoning_effort_levels", []):
            body["reasoning_effort"] = "low"
        elif not self._known.get("reasoning_output"):
            body["temperature"] = 0
        # Compatible servers silently ignore the newer name.
        official = self._known or server.is_official(self._settings)
        newer = official or "max_tokens" in self._rejected
        body["max_completion_tokens" if newer else "max_tokens"] = max_output_tokens
        return self._chat.bind(
            extra_body={k: v for k, v in body.items() if k not in self._rejected}
        )

    def explain(self, error: Exception) -> ModelError:
        import openai  # Slow to load, and by now the chat model has loaded it.

        the_server = _the_server(self._settings)
        if isinstance(error, openai.APIConnectionError):
            return _unreachable(self._settings)
        if not isinstance(error, openai.APIStatusError):
            return ModelError(f"{the_server}'s reply made no sense", "check OPENAI_BASE_URL")
        status = error.status_code
        wait = retry_after_seconds(error.response.headers.get("retry-after"))
        if status == 401:
            return _bad_key(self._settings)
        if {error.code, error.type} & {"insufficient_quota", "credit_balance_exhausted"}:
            return ModelError(
                "The OpenAI account is out of credit", "add some, then resume the run"
            )
        if status == 429:
            cause = f"{the_server} rate-limited the run"
            return ModelError(cause, "wait a little, then resume it", retry_after_seconds=wait)
        if status >= 500:
            cause = f"{the_server} failed with status {status}"
            return ModelError(cause, "resume the run later", retry_after_seconds=wait)
        if status in (403, 404):
            cause = f"{the_server} has no model called {self._model} for this key"
            return ModelError(cause, "check the name and OPENAI_BASE_URL, or choose another model")
        if error.code == "context_length_exceeded":
            fix = "set RESEARCH_AGENT_CONTEXT_TOKENS to the model's context size"
            return ModelError(f"The prompt was too long for {self._model}", fix)
        body = error.body if isinstance(error.body, dict) else {}
        said = self._settings.redact(str(body.get("message") or error.message))[:200].rstrip(".")
        retry = 0 if status in (400, 422) and self._drop_parameters(said) else None
        cause = f"{the_server} refused the request ({said})"
        return ModelError(cause, "choose another model", retry_after_seconds=retry)

    def was_cut_off(self, reply: AIMessage) -> bool:
        return reply.response_metadata.get("finish_reason") in ("length", "content_filter")

    def _drop_parameters(self, complaint: str) -> bool:
        """Leave out what the server objects to, for the rest of the run. False if nothing is."""
        named = {name for name, signs in _OPTIONAL.items() if any(s in complaint for s in signs)}
        if "max_completion_tokens" in complaint:
            named.add("max_tokens")
        worth_retrying = bool(named) or not self._rejected >= set(_OPTIONAL)
        self._rejected |= named or set(_OPTIONAL)
        return worth_retrying

    @property
    def _known(self) -> dict[str, Any]:
        """What langchain-openai knows of the model. Empty for one that is not OpenAI's."""
        return dict(self._chat.profile or {})

    def _find_profile(self, check: Callable[[], None]) -> Profile:
        if self._known or server.is_official(self._settings):
            thinks = self._known.get("reasoning_output", True)
            profile = Profile(
                context_tokens=self._known.get("max_input_tokens", DEFAULT_CONTEXT_TOKENS),
                thinking_tokens=_THINKING_TOKENS if thinks else 0,
            )
        else:
            profile = server.served_profile(self._model, self._settings, check)
        context_tokens = self._settings.research_agent_context_tokens or profile.context_tokens
        return replace(profile, context_tokens=context_tokens)

    @cached_property
    def _chat(self) -> BaseChatModel:
        return init_chat_model(
            self._model,
            model_provider="openai",
            api_key=self._settings.openai_api_key,
            base_url=server.address(self._settings),
            use_responses_api=False,
            disable_streaming=True,
            max_retries=0,  # Every attempt must pass the meter.
            http_async_client=_shared_client(),
            http_socket_options=(),  # Else it warns on the terminal wherever a proxy is set.
        )


@cache
def _shared_client() -> Any:
    import openai  # Slow to load.

    return openai.DefaultAsyncHttpxClient(event_hooks={"response": [limit_reply]})


def _the_server(settings: Settings) -> str:
    return "The OpenAI server" if server.is_official(settings) else "The model server"


def _bad_key(settings: Settings) -> ModelError:
    # The service's own message repeats part of the key, so it is never passed on.
    return ModelError(
        f"{_the_server(settings)} refused the key", "check OPENAI_API_KEY, or the key in Settings"
    )


def _unreachable(settings: Settings) -> ModelError:
    where = (
        "OPENAI_BASE_URL and that the server is up" if settings.openai_base_url else "the network"
    )
    return ModelError(
        f"{_the_server(settings)} could not be reached", f"check {where}", retry_after_seconds=1
    )
