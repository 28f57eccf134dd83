"""Edits to a plan under review, kept with the run so that they outlive the page."""

from pydantic import TypeAdapter

from core.records.plan import EditedStep
from core.records.run import Run
from core.runs.workspace import Workspace
from storage.journal import RunJournal

Parts = dict[int, EditedStep]
"""A part keeps its number while others go, since "#1" in a later part points at it."""

_KEY = "review_edits"
_PARTS = TypeAdapter(Parts)


def planned_parts(run: Run) -> Parts:
    return {
        number: EditedStep(id=step.id, question=step.question)
        for number, step in enumerate(run.plan.steps, 1)
    }


def edited_parts(workspace: Workspace, run: Run) -> Parts:
    kept = RunJournal(workspace.database, run.id).recall(_KEY)
    return _PARTS.validate_json(kept) if kept else planned_parts(run)


def keep_parts(workspace: Workspace, run: Run, parts: Parts) -> None:
    RunJournal(workspace.database, run.id).remember(_KEY, _PARTS.dump_json(parts).decode())
