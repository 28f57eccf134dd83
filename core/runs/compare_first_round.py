"""Keeping the 0-revision half of a comparison: the other run's first round, as a run of its own."""

from collections.abc import Callable

from core.records.run import Run
from storage.history import History


def first_round_run(run: Run, run_id: str) -> Run:
    settings = run.settings.model_copy(update={"max_plan_revisions": 0})
    return run.model_copy(update={"id": run_id, "settings": settings})


class FirstRound:
    """Does nothing for a run that is not being compared."""

    def __init__(self, history: History, run_id: str) -> None:
        self._history = history
        self._id = history.first_round_id(run_id)
        if self._id and history.get(self._id).state == "finished":
            self._id = None

    def follow(self, run: Run, concluded: Callable[[], Run]) -> None:
        """Mirror the run until its first reflection, then finish.

        The graph waits while this is called. So the usage is that of round one, and after a
        crash the run's last checkpoint is never past that reflection with this half unsaved.
        """
        if self._id is None:
            return
        half = first_round_run(concluded() if run.reflections else run, self._id)
        self._history.save_usage(half.id, half.budget_used)
        self._history.save(half)
        if half.state == "finished":
            self._id = None
