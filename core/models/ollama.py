"""Models served by Ollama, through langchain-ollama.

Importing Ollama's client fails on a bad `OLLAMA_HOST`, so `server_address` always comes first.
"""

import threading
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

import httpx
from langchain.chat_models import init_chat_model
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage

from core.calls import limit_reply, trust, wait_for
from core.errors import ModelError, ReplyTooLargeError
from core.models.backend import DEFAULT_CONTEXT_TOKENS, ChatRunnable, Profile, is_small
from core.records.backends import FREE, Diagnosis, Price
from core.settings import Settings

_DEFAULT_PORT = 11434
_LOOKUP_SECONDS = 5
_SHOW_SECONDS = 30
# Checking a large download sends nothing for minutes.
_PULL_TIMEOUT = httpx.Timeout(600, connect=_LOOKUP_SECONDS)
_SMALL_CONTEXT_TOKENS = 4096
_THINKING_TOKENS = 1000
_FAILURES = (
    httpx.HTTPError,
    httpx.InvalidURL,
    ConnectionError,
    ValueError,
    TypeError,
    TimeoutError,
    ReplyTooLargeError,
)


def server_address(settings: Settings) -> str:
    """`OLLAMA_HOST` is written for the server, so it may lack a scheme or a port, or be 0.0.0.0."""
    host = settings.ollama_host
    try:
        parts = urlsplit(host if "://" in host else f"http://{host}")
        port = parts.port or (443 if parts.scheme == "https" else _DEFAULT_PORT)
    except ValueError:
        raise ModelError("OLLAMA_HOST is not an address", "write it as host:port") from None
    name = {None: "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(parts.hostname)
    name = name or parts.hostname or ""
    return f"{parts.scheme}://{f'[{name}]' if ':' in name else name}:{port}{parts.path.rstrip('/')}"


def list_models(settings: Settings) -> list[str]:
    """Installed chat models. Raises ModelError."""
    address = server_address(settings)
    import ollama

    try:
        with ollama.Client(address, timeout=_LOOKUP_SECONDS) as client:
            names = [entry.model for entry in client.list().models if entry.model]
            chat = [
                n for n in names if "completion" in (client.show(n).capabilities or ["completion"])
            ]
    except (ollama.ResponseError, *_FAILURES):
        raise _unreachable(address) from None
    return [name.removesuffix(":latest") for name in chat]


def pull_model(
    model: str, settings: Settings, on_progress: Callable[[float | None, str], None]
) -> None:
    """Raises ModelError."""
    address, stage = server_address(settings), ""
    import ollama

    try:
        with ollama.Client(address, timeout=_PULL_TIMEOUT) as client:
            for step in client.pull(model, stream=True):
                stage = step.status or ""
                on_progress(
                    min(1, (step.completed or 0) / step.total) if step.total else None, stage
                )
    except ollama.ResponseError as error:
        cause = f"Ollama could not download {model} ({error.error[:200].rstrip('.')})"
        raise ModelError(cause, "check the name, the connection and the free disk space") from None
    except _FAILURES:
        raise _unreachable(address) from None
    if stage != "success":
        raise ModelError(f"The download of {model} broke off", "start it again to go on")


def check_setup(settings: Settings) -> None:
    """Ollama needs no key. Whether it is up shows when a run first calls it."""


def price_of(model: str) -> Price | None:
    return FREE


def diagnose(settings: Settings) -> Diagnosis:
    try:
        models = list_models(settings)
    except ModelError as error:
        return Diagnosis(name="Ollama", ok=False, detail=str(error))
    if not models:
        detail = "Ollama is up but has no chat model; run `ollama pull NAME` to get one."
        return Diagnosis(name="Ollama", ok=False, detail=detail)
    return Diagnosis(name="Ollama", ok=True, detail=f"Up, with {', '.join(models)}.")


class ChatBackend:
    def __init__(self, model: str, settings: Settings) -> None:
        self.name = f"ollama:{model}"
        self.price = settings.own_price(self.name) or price_of(model)
        self._model = model
        self._settings = settings
        self._constrained = True
        self._facts: Mapping[str, Any] | None = None
        self._asking = threading.Lock()

    def profile(self, check: Callable[[], None]) -> Profile:
        with self._asking:
            if self._facts is None:
                self._facts = self._ask_for_facts(check)
        return self._profile

    def shows_schema(self) -> bool:
        return False

    def bind(self, task: str, schema: dict[str, Any], max_output_tokens: int) -> ChatRunnable:
        # One fixed context size: changing it makes Ollama load the model again.
        options = {
            "num_ctx": self._profile.context_tokens,
            "num_predict": max_output_tokens,
            "temperature": 0,
        }
        return self._chat.bind(format=schema if self._constrained else None, options=options)

    def explain(self, error: Exception) -> ModelError:
        import ollama

        if not isinstance(error, ollama.ResponseError):
            return _unreachable(server_address(self._settings))
        said = self._settings.redact(error.error)[:200].rstrip(".")
        if error.status_code == 404:
            fix = f"run `ollama pull {self._model}`, or choose another model"
            return ModelError(f"Ollama has no model called {self._model}", fix)
        if error.status_code in (429, 503):
            return ModelError("Ollama is too busy", "try again shortly", retry_after_seconds=2)
        retry = None
        if error.status_code == 400 and ("format" in said or "schema" in said):
            self._constrained, retry = False, 0
        cause = f"Ollama could not run {self._model} ({said})"
        return ModelError(
            cause, "choose another model, or update Ollama", retry_after_seconds=retry
        )

    def was_cut_off(self, reply: AIMessage) -> bool:
        # A reply that repeats itself ends with no reason at all.
        return reply.response_metadata.get("done_reason") != "stop"

    def _ask_for_facts(self, check: Callable[[], None]) -> Mapping[str, Any]:
        address = server_address(self._settings)
        import ollama

        async def show() -> Mapping[str, Any]:
            async with ollama.AsyncClient(address, **_connecting()) as client:
                return (await client.show(self._model)).modelinfo or {}

        try:
            return wait_for(show(), check, _SHOW_SECONDS)
        except (ollama.ResponseError, *_FAILURES) as error:
            raise self.explain(error) from None

    @property
    def _profile(self) -> Profile:
        facts = self._facts or {}
        small = is_small(facts.get("general.parameter_count"))
        trained = next((v for k, v in facts.items() if k.endswith(".context_length")), None)
        wanted = _SMALL_CONTEXT_TOKENS if small else DEFAULT_CONTEXT_TOKENS
        chosen = self._settings.research_agent_context_tokens or min(wanted, trained or wanted)
        return Profile(chosen, small, _THINKING_TOKENS if self._always_thinks else 0)

    @property
    def _always_thinks(self) -> bool:
        """This architecture takes a level of thinking, and ignores "off"."""
        return (self._facts or {}).get("general.architecture") == "gptoss"

    @cached_property
    def _chat(self) -> BaseChatModel:
        return init_chat_model(
            self._model,
            model_provider="ollama",
            base_url=server_address(self._settings),
            reasoning="low" if self._always_thinks else False,
            client_kwargs={"verify": trust()},
            async_client_kwargs=_connecting(),
        )


def _connecting() -> dict[str, Any]:
    return {"verify": trust(), "event_hooks": {"response": [limit_reply]}}


def _unreachable(address: str) -> ModelError:
    fix = "start it with `ollama serve`, set OLLAMA_HOST to where it runs, or choose another model"
    return ModelError(f"Ollama is not answering at {address}", fix)
