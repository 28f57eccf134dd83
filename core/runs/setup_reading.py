"""Switching the reading model on and off, and checking it."""

from core.errors import ModelError
from core.records.backends import Diagnosis
from core.runs.setup import check_may_change, update_saved
from core.runs.workspace import Workspace
from core.settings import Settings

SUGGESTED_READING_MODEL = "deepset/tinyroberta-squad2"
READING_MODEL_SETTING = "research_agent_reading_model"


def use_reading_model(workspace: Workspace, name: str | None) -> None:
    """Download it if need be, and save it only if it works. None goes without.

    Raises InvalidInputError, ModelError or StorageError.
    """
    check_may_change(workspace)
    if name:
        _load(name)
    update_saved(workspace, lambda saved: saved.model_copy(update={"reading_model": name}))


def diagnose_reading_model(settings: Settings) -> list[Diagnosis]:
    if not (name := settings.research_agent_reading_model):
        return []
    try:
        _load(name)
    except ModelError as error:
        return [Diagnosis(name="Reading model", ok=False, detail=str(error))]
    return [Diagnosis(name="Reading model", ok=True, detail=f"{name} is on this machine.")]


def _load(name: str) -> None:
    from core.models.extractive.loading import load_reading_model

    load_reading_model(name)
