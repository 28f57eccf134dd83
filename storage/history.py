"""Runs: saving, finding and listing them."""

import builtins
import re
from datetime import UTC
from typing import Any

import sqlalchemy as sa
from pydantic import ValidationError
from sqlalchemy.exc import IntegrityError

from core.errors import InvalidInputError, StorageError
from core.evidence.text import fold
from core.records.history import OpenRun, RunSummary
from core.records.run import FORMAT_VERSION, Run, RunState, Usage
from storage.database import Database
from storage.failures import from_newer_release
from storage.tables import in_utc, journal_entries, run_records, run_texts, runs

NEWEST_FIRST = (runs.c.created_at.desc(), runs.c.id)
IS_OPEN = runs.c.state.in_(["queued", "running"])

# Built once, as a run saves itself dozens of times.
_UPDATE_RUN = runs.update().where(runs.c.id == sa.bindparam("of_run"))
_UPDATE_RECORD = run_records.update().where(run_records.c.run_id == sa.bindparam("of_run"))
_UPDATE_TEXT = run_texts.update().where(run_texts.c.run_id == sa.bindparam("of_run"))


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, run: Run, *, background: bool = False, first_round: Run | None = None) -> bool:
        """Store a new run. False, and nothing changes, if its id is taken."""
        try:
            with self._database.writing() as connection:
                insert_run(connection, run, first_round, background=background)
        except IntegrityError:
            return False
        return True

    def save(self, run: Run) -> None:
        """Store what a run has produced, but not its usage: the meter may have moved on since."""
        listed, recorded = _listed(run), _recorded(run)
        with self._database.updating() as connection:
            connection.execute(_UPDATE_RUN, {"of_run": run.id, **listed})
            connection.execute(_UPDATE_RECORD, {"of_run": run.id, **recorded})
            connection.execute(_UPDATE_TEXT, {"of_run": run.id, **_text(run)})
            if run.state == "finished":
                connection.execute(journal_entries.delete().filter_by(run_id=run.id))

    def save_usage(self, run_id: str, usage: Usage) -> None:
        with self._database.updating() as connection:
            connection.execute(_UPDATE_RUN, {"of_run": run_id, **_spent(usage)})

    def get(self, run_id: str) -> Run:
        query = sa.select(runs.c.state, runs.c.usage, run_records).join(run_records)
        # An id comes from an address bar or a terminal, so it may hold anything.
        wanted = "".join(c if c.isprintable() else "?" for c in run_id[:80])
        with self._database.reading() as connection:
            row = connection.execute(query.where(runs.c.id == wanted)).first()
        if row is None:
            raise InvalidInputError(
                f"There is no run with the id {wanted}", "look it up in the history"
            )
        if row.format_version > FORMAT_VERSION:
            raise from_newer_release(f"The run {run_id}")
        try:
            run = Run.model_validate_json(row.record)
        except ValidationError:
            raise StorageError(
                f"The record of run {run_id} is damaged", "ask the question again"
            ) from None
        run = run.model_copy(update={"state": row.state, "budget_used": Usage(**row.usage)})
        if run.under_way:
            # A run that was just resumed still has its last ending in the record.
            return run.model_copy(update={"status": None, "stop_reason": None})
        return run

    def list(self, limit: int | None = 50, offset: int = 0) -> list[RunSummary]:
        """Newest first."""
        with self._database.reading() as connection:
            return summaries(connection, runs.select().limit(limit).offset(offset))

    def count(self) -> int:
        with self._database.reading() as connection:
            return connection.execute(sa.select(sa.func.count()).select_from(runs)).scalar_one()

    def open_runs(self) -> builtins.list[OpenRun]:
        """Runs that are queued or running, oldest first."""
        query = sa.select(runs.c.id, runs.c.background, runs.c.attempt)
        query = query.where(IS_OPEN).order_by(runs.c.created_at)
        query = query.where(runs.c.first_round_of.is_(None))
        with self._database.reading() as connection:
            return [OpenRun(**row) for row in connection.execute(query).mappings()]

    def requeue(
        self, run_id: str, from_states: builtins.list[RunState], *, background: bool
    ) -> None:
        """Queue another attempt, if the run is still in one of those states."""
        self._update(
            with_first_round(run_id) & runs.c.state.in_(from_states),
            state="queued",
            status=None,
            background=background,
            attempt=runs.c.attempt + 1,
            cancel_requested=False,
        )

    def hand_on(self, run_id: str) -> None:
        """Queue an open run for another worker. A request to stop it still stands."""
        self._update(with_first_round(run_id) & IS_OPEN, state="queued", attempt=runs.c.attempt + 1)

    def first_round_id(self, run_id: str) -> str | None:
        """The run that stands for this one's first round, if it was started as a comparison."""
        query = sa.select(runs.c.id).filter_by(first_round_of=run_id)
        with self._database.reading() as connection:
            found: str | None = connection.scalar(query)
        return found

    def executed_as(self, run_id: str) -> str:
        """The run that does this one's work: itself, unless it is another's first round."""
        with self._database.reading() as connection:
            query = sa.select(runs.c.first_round_of).filter_by(id=run_id)
            return connection.scalar(query) or run_id

    def request_cancel(self, run_id: str) -> None:
        self._update(runs.c.id == run_id, cancel_requested=True)

    def cancel_requested(self, run_id: str) -> bool:
        with self._database.reading() as connection:
            return bool(connection.scalar(sa.select(runs.c.cancel_requested).filter_by(id=run_id)))

    def _update(self, which: sa.ColumnElement[bool], **values: object) -> None:
        with self._database.updating() as connection:
            connection.execute(runs.update().where(which).values(**values))


def insert_run(
    connection: sa.Connection, run: Run, first_round: Run | None = None, **columns: object
) -> None:
    start = {"attempt": 1, "cancel_requested": False, **_spent(run.budget_used), **columns}
    connection.execute(runs.insert().values(id=run.id, **start, **_listed(run)))
    connection.execute(run_records.insert().values(run_id=run.id, **_recorded(run)))
    connection.execute(run_texts.insert().values(run_id=run.id, **_text(run)))
    if first_round:
        insert_run(connection, first_round, None, first_round_of=run.id, **columns)


def with_first_round(run_id: str) -> sa.ColumnElement[bool]:
    return (runs.c.id == run_id) | (runs.c.first_round_of == run_id)


def _text(run: Run) -> dict[str, str]:
    # Without Markdown's escapes, so that what is on the screen can be found.
    answer = re.sub(r"\\(.)", r"\1", run.answer)
    # Each word once, because a search for a part of a word has to read them all.
    return {"text": " ".join(dict.fromkeys(fold(f"{run.question} {answer}").split()))}


def _spent(usage: Usage) -> dict[str, Any]:
    return {
        "usage": usage.model_dump(mode="json"),
        "cost_usd": usage.cost_usd,
        "tokens": usage.input_tokens + usage.output_tokens,
        "seconds": usage.seconds,
    }


def _listed(run: Run) -> dict[str, Any]:
    return {
        **run.model_dump(
            include={"state", "question", "status", "quality_score", "plan_revisions"}
        ),
        "parent_id": run.parent_id,
        "thread_id": run.thread_id,
        "author": run.author,
        "created_at": run.created_at.astimezone(UTC),
        "model": run.settings.model,
        "max_plan_revisions": run.settings.max_plan_revisions,
        "scores": [reflection.quality_score for reflection in run.reflections],
    }


def _recorded(run: Run) -> dict[str, Any]:
    return {"format_version": run.format_version, "record": run.model_dump_json()}


def summaries(connection: sa.Connection, query: sa.Select[Any]) -> list[RunSummary]:
    """Newest first. `query` selects from `runs`."""
    listed = query.with_only_columns(*(runs.c[name] for name in RunSummary.model_fields))
    rows = connection.execute(listed.order_by(*NEWEST_FIRST)).mappings()
    return [RunSummary(**{**row, "created_at": in_utc(row["created_at"])}) for row in rows]
