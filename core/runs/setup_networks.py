"""Switching the reading model and the checking model on and off, and testing them."""

from typing import Literal

from core.errors import ModelError
from core.records.backends import Diagnosis
from core.runs.setup import check_may_change, update_saved
from core.runs.workspace import Workspace
from core.settings import Settings

Network = Literal["reading", "checking"]
SUGGESTED: dict[Network, str] = {
    "reading": "deepset/tinyroberta-squad2",
    "checking": "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
}


def setting_of(network: Network) -> str:
    return f"research_agent_{network}_model"


def name_in_use(settings: Settings, network: Network) -> str | None:
    name: str | None = getattr(settings, setting_of(network))
    return name


def use_network(workspace: Workspace, network: Network, name: str | None) -> None:
    """Download it if need be, and save it only if it works. None goes without.

    Raises InvalidInputError, ModelError or StorageError.
    """
    check_may_change(workspace)
    if name:
        _load(network, name)
    update_saved(workspace, lambda saved: saved.model_copy(update={f"{network}_model": name}))


def diagnose_networks(settings: Settings) -> list[Diagnosis]:
    return [_diagnose(one, name) for one in SUGGESTED if (name := name_in_use(settings, one))]


def _diagnose(network: Network, name: str) -> Diagnosis:
    title = f"{network.title()} model"
    try:
        _load(network, name)
    except ModelError as error:
        return Diagnosis(name=title, ok=False, detail=str(error))
    return Diagnosis(name=title, ok=True, detail=f"{name} is on this machine.")


def _load(network: Network, name: str) -> None:
    from core.models.networks.loading import load_checking_model, load_reading_model

    (load_reading_model if network == "reading" else load_checking_model)(name)
