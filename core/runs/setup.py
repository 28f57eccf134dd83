"""What the Settings page does: keys, addresses, defaults, and Ollama's models."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from core.errors import InvalidInputError, ModelError, ResearchError
from core.models import catalog as models
from core.records.backends import Diagnosis
from core.records.saved import Defaults, Saved, SavedKey
from core.runs.workspace import Workspace
from core.saved_settings import read_saved, write_saved
from core.settings import SERVICE_FIELDS, Service
from core.sources.catalog import SOURCES, open_source
from core.sources.cleaning import web_address
from core.sources.setup import SourceSetup
from storage.failures import explained

KeyState = Literal["not_needed", "missing", "saved", "environment", "enter_again"]

LABELS: dict[Service, str] = {
    "openai": "OpenAI",
    "tavily": "Tavily",
    "ollama": "Ollama",
    "searxng": "SearXNG",
}
_LOCK_WAIT_SECONDS = 10


@dataclass(frozen=True)
class ServiceStatus:
    """Safe to show: it never holds a key, or any part of one."""

    label: str
    key: KeyState
    address: str
    """Empty for the service's own."""
    address_fixed: bool
    """The environment decides the address, so it cannot be saved."""
    note: str
    """Why something cannot be changed or is not used. Empty if there is nothing to say."""


@dataclass(frozen=True)
class OllamaStatus:
    up: bool
    models: list[str]
    detail: str


def service_status(workspace: Workspace, service: Service) -> ServiceStatus:
    address_field, key_field = SERVICE_FIELDS[service]
    environment, settings = workspace.environment, workspace.settings
    saved_key = workspace.saved.keys.get(service)
    key: KeyState = "missing" if key_field else "not_needed"
    if environment.gives(key_field):
        key = "environment"
    elif saved_key:
        key = "saved" if saved_key.address == settings.address_of(service) else "enter_again"
    notes = [
        f"{field.upper()} is set in the environment, which wins over what is saved here."
        for field in (key_field, address_field)
        if field and environment.gives(field)
    ]
    if key == "enter_again":
        notes.append(
            "The address has changed, so the saved key is not used until it is entered again."
        )
    return ServiceStatus(
        label=LABELS[service],
        key=key,
        address=settings.address_of(service),
        address_fixed=environment.fixes_address(service),
        note=" ".join(notes),
    )


def save_service(
    workspace: Workspace, service: Service, *, key: str | None = None, address: str | None = None
) -> None:
    """None leaves a value as it is, as does an empty key. An empty address is the service's own.

    Raises InvalidInputError or StorageError, and then saves nothing.
    """
    key = (key or "").strip()
    if key:
        _check_key(workspace, service, key)
    if address is not None:
        address = _checked_address(workspace, service, address.strip().rstrip("/"))

    def change(saved: Saved) -> Saved:
        if address is not None:
            addresses = {**saved.addresses, service: address}
            saved = saved.model_copy(update={"addresses": addresses})
        if key:
            bound_to = workspace.environment.with_saved(saved).address_of(service)
            keys = {**saved.keys, service: SavedKey(key=key, address=bound_to)}
            saved = saved.model_copy(update={"keys": keys})
        return saved

    update_saved(workspace, change)


def forget_key(workspace: Workspace, service: Service) -> None:
    def change(saved: Saved) -> Saved:
        keys = {name: key for name, key in saved.keys.items() if name != service}
        return saved.model_copy(update={"keys": keys})

    update_saved(workspace, change)


def check_service(workspace: Workspace, service: Service) -> Diagnosis:
    """Try the service as it is now set up. Tavily is sent one search, which costs a credit."""
    settings, label = workspace.settings, LABELS[service]
    status = service_status(workspace, service)
    if status.key == "enter_again":
        return Diagnosis(name=label, ok=False, detail=status.note)
    if service not in SOURCES:
        return models.diagnose_provider(service, settings)
    try:
        open_source(service, SourceSetup(settings, workspace.library)).search("weather", limit=0)
    except ResearchError as error:
        return Diagnosis(name=label, ok=False, detail=settings.redact(str(error)))
    return Diagnosis(name=label, ok=True, detail="It answered a trial search.")


def ollama_status(workspace: Workspace) -> OllamaStatus:
    from core.models import ollama

    try:
        installed = ollama.list_models(workspace.settings)
    except ModelError as error:
        return OllamaStatus(up=False, models=[], detail=str(error))
    detail = f"Ollama is running at {ollama.server_address(workspace.settings)}."
    return OllamaStatus(up=True, models=installed, detail=detail)


def pull_ollama_model(
    workspace: Workspace, name: str, on_progress: Callable[[float | None, str], None]
) -> None:
    """Download a model. `on_progress` is told the share done, if known, and Ollama's stage.

    Raises InvalidInputError or ModelError. Ollama keeps what it has, so pulling again goes on.
    """
    from core.models import ollama

    name = name.strip().removeprefix("ollama:")
    if len(name.split()) != 1:
        raise InvalidInputError("That is not a model's name", "type one such as qwen3:4b")
    ollama.pull_model(name, workspace.settings, on_progress)


def save_defaults(workspace: Workspace, defaults: Defaults) -> None:
    """Raises InvalidInputError if a model or source could not be used as things are set up."""
    settings = workspace.settings
    for name in filter(None, [defaults.model, *defaults.role_models.values()]):
        models.validate_model(name, settings)
    for name in defaults.sources:
        if name in SOURCES and not (found := SOURCES[name].diagnose(settings)).ok:
            cause, _, fix = found.detail.rstrip(".").partition("; ")
            raise InvalidInputError(cause, fix)
    chosen = {role: name for role, name in defaults.role_models.items() if name}
    defaults = defaults.model_copy(update={"role_models": chosen})
    update_saved(workspace, lambda saved: saved.model_copy(update={"defaults": defaults}))


def saved_settings_problem(workspace: Workspace) -> str | None:
    if read_saved(workspace.environment.home) is not None:
        return None
    return "The saved settings cannot be read and are not used; enter them again in Settings."


def _check_key(workspace: Workspace, service: Service, key: str) -> None:
    field = SERVICE_FIELDS[service][1]
    if field is None:
        raise InvalidInputError(f"{LABELS[service]} needs no key", "leave it empty")
    if workspace.environment.gives(field):
        raise _set_in_environment(field)
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise InvalidInputError("That has characters that no key has", "paste the key alone")


def _checked_address(workspace: Workspace, service: Service, address: str) -> str | None:
    """None if it is the one in use, which a form sends back along with whatever did change."""
    if address == workspace.settings.address_of(service):
        return None
    if workspace.environment.fixes_address(service):
        raise _set_in_environment(
            next(filter(workspace.environment.gives, SERVICE_FIELDS[service]))
        )
    whole = f"http://{address}" if service == "ollama" and "://" not in address else address
    if address and (not web_address(whole) or any(sign in address for sign in " @?#")):
        raise InvalidInputError(
            "That is not a server's address",
            "write it like http://localhost:8080, with no password",
        )
    return address


def _set_in_environment(field: str | None) -> InvalidInputError:
    return InvalidInputError(
        f"{str(field).upper()} is set in the environment, so this cannot be changed here",
        "change or remove it there and start Research Agent again",
    )


def check_may_change(workspace: Workspace) -> None:
    if not workspace.as_admin:
        raise InvalidInputError("Only an admin can change Settings", "ask one to")


def update_saved(workspace: Workspace, change: Callable[[Saved], Saved]) -> None:
    check_may_change(workspace)
    home = workspace.environment.home
    with workspace.locks.hold("settings.main", _LOCK_WAIT_SECONDS) as held, explained(home):
        if not held:
            raise InvalidInputError("The settings are being saved elsewhere", "try again")
        write_saved(home, change(workspace.saved))
