"""Checking the data folder, the keys and the back ends."""

from core.errors import StorageError
from core.models.catalog import diagnose_models
from core.records.backends import Diagnosis
from core.runs.setup import saved_settings_problem
from core.runs.setup_reading import diagnose_reading_model
from core.runs.tools import diagnose_tools
from core.runs.workspace import open_workspace
from core.settings import Settings
from core.sources.catalog import SOURCES


def diagnose_data_folder() -> Diagnosis:
    try:
        workspace = open_workspace()
        workspace.database.verify()
        with workspace.database.writing():
            pass
        saved = "runs saved in PostgreSQL" if workspace.postgres else "runs saved"
        detail = f"{workspace.settings.home} ({saved}: {workspace.history.count()})"
        if problem := saved_settings_problem(workspace):
            detail += f". {problem}"
    except StorageError as error:
        return Diagnosis(name="Data folder", ok=False, detail=str(error))
    return Diagnosis(name="Data folder", ok=True, detail=detail)


def diagnose_back_ends(settings: Settings) -> list[Diagnosis]:
    sources = [kind.diagnose(settings) for kind in SOURCES.values()]
    models = [*diagnose_models(settings), *diagnose_reading_model(settings)]
    return [*models, *sources, *diagnose_tools(settings)]
