"""Which models there are, what they cost, and which one to use when nobody chooses."""

import importlib
from typing import Protocol, cast

from core.errors import InvalidInputError, ModelError
from core.models.backend import MOST_INPUT_TOKENS, MOST_OUTPUT_TOKENS, Backend
from core.records.backends import FREE, Diagnosis, Price
from core.records.options import ROLE_NAMES, RunSettings
from core.settings import Settings

BUILTIN = "builtin"
# prefix: (label, module), in the order that a default is looked for.
_PROVIDERS = {
    "openai": ("OpenAI", "core.models.openai"),
    "ollama": ("Ollama", "core.models.ollama"),
}
_TAKE_CALLS_AT_ONCE = ("openai:",)


class Provider(Protocol):
    """What a back end's module defines."""

    def ChatBackend(self, model: str, settings: Settings) -> Backend: ...
    def list_models(self, settings: Settings) -> list[str]: ...
    def check_setup(self, settings: Settings) -> None: ...
    def price_of(self, model: str) -> Price | None: ...
    def diagnose(self, settings: Settings) -> Diagnosis: ...


def default_model(settings: Settings) -> str:
    installed = (name for prefix in _PROVIDERS for name in _available(prefix, settings))
    return next(installed, BUILTIN)


def available_models(settings: Settings) -> list[str]:
    return [*(name for prefix in _PROVIDERS for name in _available(prefix, settings)), BUILTIN]


def model_label(name: str) -> str:
    """With no provider for `openai:`, as a run does not record which server that was."""
    prefix, _, model = name.partition(":")
    if name == BUILTIN:
        return "Quotes only (no AI writing)"
    if prefix == "openai":
        return model
    return f"{model} ({_PROVIDERS[prefix][0]})" if prefix in _PROVIDERS else name


def takes_calls_at_once(name: str) -> bool:
    """If not, a call that may turn out needless holds up the others."""
    return name.startswith(_TAKE_CALLS_AT_ONCE)


def validate_model(name: str, settings: Settings) -> None:
    """Raises InvalidInputError. Makes no call."""
    if name != BUILTIN:
        _parse(name)[0].check_setup(settings)


def open_backend(name: str, settings: Settings) -> Backend:
    provider, model = _parse(name)
    provider.check_setup(settings)
    return provider.ChatBackend(model, settings)


def price_of(name: str, settings: Settings) -> Price | None:
    prefix, _, model = name.partition(":")
    if name == BUILTIN:
        return FREE
    if own := settings.own_price(f"{prefix}:{model.strip()}"):
        return own
    return _provider(prefix).price_of(model) if prefix in _PROVIDERS else None


def prices_of(run: RunSettings, settings: Settings) -> list[Price | None]:
    return [price_of(run.role_models.get(role, run.model), settings) for role in ROLE_NAMES]


def most_cost_usd(run: RunSettings, settings: Settings) -> float | None:
    """A ceiling on the model bill, far above a typical run's. None if a price is unknown."""
    prices = prices_of(run, settings)
    known = [price for price in prices if price]
    if len(known) < len(prices):
        return None
    dearest_call = max(price.cost_usd(MOST_INPUT_TOKENS, MOST_OUTPUT_TOKENS) for price in known)
    ceilings = [run.max_model_calls * dearest_call, run.max_cost]
    if run.max_tokens is not None:
        splits = [(run.max_tokens, 0), (0, run.max_tokens)]
        ceilings.append(max(price.cost_usd(*split) for price in known for split in splits))
    return min(ceiling for ceiling in ceilings if ceiling is not None)


def diagnose_models(settings: Settings) -> list[Diagnosis]:
    return [diagnose_provider(prefix, settings) for prefix in _PROVIDERS]


def diagnose_provider(prefix: str, settings: Settings) -> Diagnosis:
    return _provider(prefix).diagnose(settings)


def _available(prefix: str, settings: Settings) -> list[str]:
    try:
        return [f"{prefix}:{model}" for model in _provider(prefix).list_models(settings)]
    except ModelError:
        return []


def _parse(name: str) -> tuple[Provider, str]:
    prefix, _, model = name.partition(":")
    if prefix not in _PROVIDERS or not model.strip():
        forms = ", ".join(f"{known}:NAME" for known in _PROVIDERS)
        raise InvalidInputError(f"There is no model called “{name}”", f"use {forms} or {BUILTIN}")
    return _provider(prefix), model.strip()


def _provider(prefix: str) -> Provider:
    return cast(Provider, importlib.import_module(_PROVIDERS[prefix][1]))
