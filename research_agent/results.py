"""The shapes in which a run is handed to scripts."""

from datetime import UTC, datetime
from typing import Any

from core.errors import InvalidInputError, ResearchError
from core.records.options import RunSettings
from core.records.run import Run
from core.sources.cleaning import storable


def refused_run(error: ResearchError, question: str) -> Run:
    """Stands for a run that could not start. It is not stored, so its id is empty."""
    return Run(
        id="",
        question=storable(question),
        state="failed",
        status="invalid_input" if isinstance(error, InvalidInputError) else "tool_error",
        stop_reason="error",
        errors=[storable(str(error))],
        created_at=datetime.now(UTC),
        settings=RunSettings(model=""),
    )


def python_result(run: Run) -> dict[str, Any]:
    """The run's JSON fields, and those that only `run_research_v2` returns, but `messages`."""
    fields = run.model_dump(mode="json")
    steps = run.plan.steps
    plan = {
        **fields["plan"],
        "sub_questions": [step.question for step in steps],
        "completed_questions": [step.question for step in steps if step.progress == "answered"],
        "priority_order": sorted(
            range(len(steps)), key=lambda at: (steps[at].round, steps[at].priority)
        ),
        "success_criteria": [step.success_criterion for step in steps if step.success_criterion],
    }
    return {
        **fields,
        "final_answer": run.answer,
        "plan": plan,
        "research_data": [*fields["supporting_evidence"], *fields["other_evidence"]],
        "reflection_notes": [reflection.specific_feedback for reflection in run.reflections],
        "max_iterations": run.settings.max_iterations,
        "max_plan_revisions": run.settings.max_plan_revisions,
        "metadata": {
            "run_id": run.id,
            "created_at": fields["created_at"],
            "model": run.settings.model,
            "sources": run.settings.sources,
            "version": run.settings.version,
        },
    }
