"""Where the OpenAI server is, and what it says of its models."""

from collections.abc import Callable
from typing import Any

import httpx

from core.calls import limit_reply, trust, wait_for
from core.errors import ReplyTooLargeError
from core.models.backend import DEFAULT_CONTEXT_TOKENS, Profile, is_small
from core.settings import Settings

LOOKUP_FAILURES = (httpx.HTTPError, httpx.InvalidURL, TimeoutError, ReplyTooLargeError)

_OFFICIAL_ADDRESS = "https://api.openai.com/v1"
_UNUSABLE_REPLY = (*LOOKUP_FAILURES, ValueError, KeyError, TypeError)
_LOOKUP_SECONDS = 5
_SHOW_SECONDS = 30
# Ollama's /v1 cannot be told a context size, and silently cuts what passes its default.
_OLLAMA_CONTEXT_TOKENS = 4096


def address(settings: Settings) -> str:
    return (settings.openai_base_url or _OFFICIAL_ADDRESS).rstrip("/")


def is_official(settings: Settings) -> bool:
    return address(settings) == _OFFICIAL_ADDRESS


def get_models(settings: Settings, check: Callable[[], None] = lambda: None) -> httpx.Response:
    key = settings.openai_api_key.get_secret_value() if settings.openai_api_key else ""
    headers = {"Authorization": f"Bearer {key}"}
    return _look_up("GET", f"{address(settings)}/models", check, _LOOKUP_SECONDS, headers=headers)


def served_models(
    settings: Settings, check: Callable[[], None] = lambda: None
) -> list[dict[str, Any]]:
    """Empty if the server will not say: a real call then reports what is wrong."""
    try:
        return [entry for entry in get_models(settings, check).json()["data"] if entry["id"]]
    except _UNUSABLE_REPLY:
        return []


def served_profile(model: str, settings: Settings, check: Callable[[], None]) -> Profile:
    """What a compatible server tells of a model. vLLM, llama.cpp and Ollama each have their way."""
    names = (model, f"{model}:latest")
    entry = next((one for one in served_models(settings, check) if one["id"] in names), {})
    if entry.get("owned_by") == "library":
        return Profile(_OLLAMA_CONTEXT_TOKENS, is_small(_size_in_ollama(model, settings, check)))
    meta = entry.get("meta") or {}
    context_tokens = entry.get("max_model_len") or meta.get("n_ctx") or DEFAULT_CONTEXT_TOKENS
    return Profile(context_tokens, is_small(meta.get("n_params")))


def _size_in_ollama(model: str, settings: Settings, check: Callable[[], None]) -> int | None:
    url = f"{address(settings).removesuffix('/v1')}/api/show"
    try:
        shown = _look_up("POST", url, check, _SHOW_SECONDS, json={"model": model}).json()
        return int(shown["model_info"]["general.parameter_count"])
    except _UNUSABLE_REPLY:
        return None


def _look_up(
    method: str, url: str, check: Callable[[], None], seconds: float, **request: Any
) -> httpx.Response:
    async def send() -> httpx.Response:
        hooks = {"response": [limit_reply]}
        async with httpx.AsyncClient(verify=trust(), timeout=None, event_hooks=hooks) as http:
            return await http.request(method, url, **request)

    return wait_for(send(), check, seconds)
