"""Running totals in dollars that many runs add to. Deleting a run takes nothing off them."""

from collections.abc import Collection, Mapping
from contextlib import suppress

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from storage.database import Database
from storage.tables import runs, spending

# Sums of floats are not exact, and an amount that fits to the last digit must not be refused.
_ROUNDING_USD = 1e-9


class _OverLimitError(Exception):
    """Undoes the transaction."""


class Spending:
    def __init__(self, database: Database) -> None:
        self._database = database

    def total(self, account: str) -> float:
        with self._database.reading() as connection:
            return connection.scalar(sa.select(spending.c.usd).filter_by(account=account)) or 0.0

    def take(self, limits: Mapping[str, float | None], usd: float) -> bool:
        """Add to every account, or to none if one would pass its limit."""
        self._open(limits)
        with suppress(_OverLimitError), self._database.updating() as connection:
            # Always in one order, so that two transactions never wait for each other.
            for account in sorted(limits):
                update = _adding(account, usd)
                if (limit := limits[account]) is not None:
                    update = update.where(spending.c.usd + usd <= limit + _ROUNDING_USD)
                if not connection.execute(update).rowcount:
                    raise _OverLimitError
            return True
        return False

    def adjust(self, accounts: Collection[str], usd: float) -> None:
        with self._database.updating() as connection:
            for account in sorted(accounts):
                connection.execute(_adding(account, usd))

    def experiment_of(self, run_id: str) -> str | None:
        with self._database.reading() as connection:
            found: str | None = connection.scalar(
                sa.select(runs.c.experiment_id).filter_by(id=run_id)
            )
        return found

    def _open(self, accounts: Collection[str]) -> None:
        known = sa.select(spending.c.account).where(spending.c.account.in_(list(accounts)))
        with self._database.reading() as connection:
            missing = set(accounts) - set(connection.scalars(known))
        for account in missing:
            with suppress(IntegrityError), self._database.updating() as connection:
                connection.execute(spending.insert().values(account=account, usd=0.0))


def _adding(account: str, usd: float) -> sa.Update:
    return spending.update().filter_by(account=account).values(usd=spending.c.usd + usd)
