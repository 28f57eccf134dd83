"""Limits in dollars above a run's own: the operator's caps, and an experiment's total."""

from datetime import UTC, datetime
from functools import partial

from core.budget import Adjust
from core.errors import InvalidInputError
from core.models.catalog import prices_of
from core.records.options import RunSettings
from core.runs.workspace import Workspace
from core.settings import Settings
from storage.spending import Spending

DAILY_COST, EXPERIMENT_COST = "daily_cost", "experiment_cost"
# Tokens in and out. With less than this left, a run could not plan, read and write.
_SMALLEST_RUN = (6000, 1000)


class SharedSpending:
    """Today's total, and that of the run's experiment if it has one."""

    def __init__(self, workspace: Workspace, run_id: str | None = None) -> None:
        self._spending = Spending(workspace.database)
        self._daily_cap = workspace.environment.research_agent_max_daily_cost
        experiment_id = self._spending.experiment_of(run_id) if run_id else None
        self._experiment = workspace.experiments.find(experiment_id) if experiment_id else None

    def usd_left(self) -> dict[str, float]:
        return {
            name: limit - self._spending.total(account)
            for name, (account, limit) in self._accounts().items()
            if limit is not None
        }

    def take(self, usd: float) -> Adjust | None:
        limits = dict(self._accounts().values())
        # A call that runs past midnight is settled with the day on which it began.
        return partial(self._spending.adjust, limits) if self._spending.take(limits, usd) else None

    def _accounts(self) -> dict[str, tuple[str, float | None]]:
        # In UTC, so that workers in different places agree on the day.
        accounts = {DAILY_COST: (f"day {datetime.now(UTC):%Y-%m-%d}", self._daily_cap)}
        if experiment := self._experiment:
            accounts[EXPERIMENT_COST] = (f"experiment {experiment.id}", experiment.max_total_cost)
        return accounts


def capped(run: RunSettings, machine: Settings) -> RunSettings:
    """With its limit in dollars lowered to the operator's caps. No run costs more than a day."""
    caps = (machine.research_agent_max_run_cost, machine.research_agent_max_daily_cost)
    limits = [limit for limit in (run.max_cost, *caps) if limit is not None]
    return run.model_copy(update={"max_cost": min(limits, default=None)})


def day_is_spent(workspace: Workspace, run: RunSettings, needed_usd: float = 0) -> bool:
    """Whether too little is left of today's cap to start this run. Never so for a free one."""
    left = SharedSpending(workspace).usd_left().get(DAILY_COST)
    if left is None:
        return False
    prices = filter(None, prices_of(run, workspace.settings))
    least = max((price.cost_usd(*_SMALLEST_RUN) for price in prices), default=0)
    return least > 0 and left < max(least, needed_usd)


def check_day_has_room(workspace: Workspace, run: RunSettings) -> None:
    if day_is_spent(workspace, run):
        raise InvalidInputError(
            "Too little is left of today's limit in dollars (RESEARCH_AGENT_MAX_DAILY_COST)",
            "choose a free model, or wait until midnight UTC",
        )
