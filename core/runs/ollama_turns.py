"""One run at a time for each Ollama server, which would only slow them all down together."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from urllib.parse import urlsplit

from core.errors import ModelError
from core.records.base import content_id
from core.records.options import ROLE_NAMES
from core.records.run import Run
from core.runs.workspace import Workspace

_WAIT_SECONDS = 0.2
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def uses_ollama(run: Run) -> bool:
    models = (run.settings.role_models.get(role, run.settings.model) for role in ROLE_NAMES)
    return any(model.startswith("ollama:") for model in models)


@contextmanager
def ollama_turn(
    workspace: Workspace,
    run_id: str,
    leaving: Callable[[], bool] = lambda: False,
    on_waiting: Callable[[Run], None] = lambda run: None,
) -> Iterator[None]:
    """Wait for the run's server, if it uses one. The wait is not taken from its time limit.

    A run that is stopped meanwhile gets through at once, since it will make no call.
    """
    run = workspace.history.get(run_id)
    if uses_ollama(run):
        lock = content_id("ollama.", _server(workspace))
        for tries in count():
            if leaving() or workspace.history.cancel_requested(run_id):
                break
            with workspace.locks.hold(lock, _WAIT_SECONDS) as held:
                if held:
                    yield
                    return
            if tries == 0:
                on_waiting(run)
    yield


def _server(workspace: Workspace) -> str:
    # Imported late, so that other runs do not wait for its client to load.
    from core.models.ollama import server_address

    try:
        address = urlsplit(server_address(workspace.settings))
    except ModelError:
        # The run itself reports this.
        return ""
    host = socket.gethostname() if address.hostname in _THIS_MACHINE else address.hostname
    return f"{host}:{address.port}{address.path}"
