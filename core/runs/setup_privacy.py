"""What a run would send away from this machine, and to where."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from core.errors import ModelError
from core.models.catalog import model_label
from core.records.options import ROLE_NAMES, RunOptions
from core.runs.start import fill_in_defaults
from core.runs.team import is_loopback
from core.runs.workspace import Workspace
from core.settings import Settings
from core.sources.catalog import SOURCES

_TO_A_MODEL = "Your question and the passages that are read"
_TO_A_SEARCH = "Search words taken from your question and from what is found"


@dataclass(frozen=True)
class Departure:
    what: str
    to: str

    def __str__(self) -> str:
        return f"{self.what} go to {self.to}."


def what_leaves(workspace: Workspace, options: RunOptions) -> list[Departure]:
    """Empty when everything stays on this machine. Raises InvalidInputError."""
    run, settings = fill_in_defaults(workspace, options), workspace.settings
    what = _TO_A_MODEL + (", those from your documents too," if "documents" in run.sources else "")
    hosts = (model_host(run.role_models.get(role, run.model), settings) for role in ROLE_NAMES)
    leaving = [Departure(what, host) for host in hosts if host]
    for name in run.sources:
        kind = SOURCES.get(name)
        if kind is None:
            tools = f"the tool server {name.partition(':')[2] or name}, which may pass them on"
            leaving.append(
                Departure("Values taken from your question and from what is found", tools)
            )
        elif kind.address:
            # Even on this machine, a search server only passes the words on.
            host, service = _host(kind.address(settings)), kind.diagnose(settings).name
            to = f"{service} ({host})" if host else service
            leaving.append(Departure(_TO_A_SEARCH, to))
            if kind.fetches_pages:
                leaving.append(Departure("Requests for the best pages", "the sites that hold them"))
    return list(dict.fromkeys(leaving))


def model_host(name: str, settings: Settings) -> str | None:
    """None for a model on this machine."""
    provider = name.partition(":")[0]
    if provider == "openai":
        host = _host(settings.openai_base_url or "")
        return None if is_loopback(host) else host or "OpenAI"
    if provider != "ollama":
        # A back end that was added is never taken to be on this machine.
        return model_label(name) if ":" in name else None
    from core.models.ollama import server_address

    if name.endswith((":cloud", "-cloud")):
        return "Ollama's cloud"
    try:
        host = _host(server_address(settings))
    except ModelError:
        return None
    return None if is_loopback(host) else host


def _host(address: str) -> str:
    try:
        return urlsplit(address).hostname or address
    except ValueError:
        return address
