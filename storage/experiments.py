"""Experiments and their trials. A trial's row means that its question has been asked."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from core.errors import InvalidInputError
from core.records.experiment import Experiment, ExperimentState, Question, Trial
from core.records.run import FORMAT_VERSION, Run
from storage.database import Database
from storage.failures import from_newer_release
from storage.history import IS_OPEN, insert_run
from storage.tables import experiments, runs, trials

_LIVE_COLUMNS = {"state", "stop_reason", "background"}


class Experiments:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, experiment: Experiment, questions: Sequence[Question]) -> None:
        """Nothing changes if its id is taken."""
        insert = experiments.insert().values(
            **experiment.model_dump(include={"id", "created_at", *_LIVE_COLUMNS}),
            record=experiment.model_dump(mode="json", exclude=_LIVE_COLUMNS),
            questions=[question.model_dump(mode="json") for question in questions],
        )
        with suppress(IntegrityError), self._database.writing() as connection:
            connection.execute(insert)

    def find(self, experiment_id: str) -> Experiment | None:
        if not experiment_id.isprintable():
            return None
        records = self._records(_listing().filter_by(id=experiment_id))
        if any(map(_is_too_new, records)):
            raise from_newer_release(f"The experiment {experiment_id}")
        return Experiment.model_validate(records[0]) if records else None

    def get(self, experiment_id: str) -> Experiment:
        if experiment := self.find(experiment_id):
            return experiment
        raise InvalidInputError(
            f"There is no experiment with the id {experiment_id[:80]!a}",
            "look it up on the Experiments page",
        )

    def newest(self, limit: int, offset: int = 0) -> list[Experiment]:
        newest_first = _listing().order_by(experiments.c.created_at.desc())
        return self._read(newest_first.limit(limit).offset(offset))

    def count(self) -> int:
        with self._database.reading() as connection:
            return connection.scalar(sa.select(sa.func.count()).select_from(experiments)) or 0

    def running(self) -> list[Experiment]:
        """Oldest first."""
        return self._read(_listing().filter_by(state="running").order_by(experiments.c.created_at))

    def questions(self, experiment_id: str) -> list[Question]:
        query = sa.select(experiments.c.questions).filter_by(id=experiment_id)
        with self._database.reading() as connection:
            return [Question.model_validate(one) for one in connection.scalar(query) or []]

    def change_state(
        self,
        experiment_id: str,
        from_states: Sequence[ExperimentState],
        state: ExperimentState,
        **columns: object,
    ) -> None:
        """Only if it is still in one of those states."""
        which = (experiments.c.id == experiment_id) & experiments.c.state.in_(from_states)
        with self._database.writing() as connection:
            connection.execute(experiments.update().where(which).values(state=state, **columns))

    def add_trial(
        self, experiment: Experiment, number: int, run: Run, first_round: Run | None
    ) -> bool:
        """False, and nothing changes, if the experiment has been stopped or has this trial."""
        state = sa.select(experiments.c.state).filter_by(id=experiment.id)
        trial = {"experiment_id": experiment.id, "number": number}
        with self._database.writing() as connection:
            taken = connection.execute(trials.select().filter_by(**trial)).first()
            if taken or connection.scalar(state) != "running":
                return False
            columns = {"experiment_id": experiment.id, "background": experiment.background}
            insert_run(connection, run, first_round, **columns)
            connection.execute(trials.insert().values(**trial, run_id=run.id))
        return True

    def trials(self, experiment_id: str) -> list[Trial]:
        """Those started so far, in order."""
        first = runs.alias()
        query = (
            sa.select(trials, runs.c.state, runs.c.usage, first.c.id.label("first_round_id"))
            .outerjoin_from(trials, runs, runs.c.id == trials.c.run_id)
            .outerjoin(first, first.c.first_round_of == runs.c.id)
            .where(trials.c.experiment_id == experiment_id)
            .order_by(trials.c.number)
        )
        with self._database.reading() as connection:
            return [
                Trial.model_validate({**row, "usage": row["usage"] or row["deleted_usage"]})
                for row in connection.execute(query).mappings()
            ]

    def is_busy(self, experiment_id: str) -> bool:
        """Whether one of its runs is queued or running."""
        query = sa.select(runs.c.id).filter_by(experiment_id=experiment_id)
        with self._database.reading() as connection:
            return connection.execute(query.where(IS_OPEN).limit(1)).first() is not None

    def _read(self, query: sa.Select[Any]) -> list[Experiment]:
        # One from a newer release is left out, so that it cannot keep the others from a worker.
        readable = (record for record in self._records(query) if not _is_too_new(record))
        return list(map(Experiment.model_validate, readable))

    def _records(self, query: sa.Select[Any]) -> list[dict[str, Any]]:
        with self._database.reading() as connection:
            return [{**row["record"], **row} for row in connection.execute(query).mappings()]


def _is_too_new(record: dict[str, Any]) -> bool:
    return bool(record.get("format_version", 1) > FORMAT_VERSION)


def _listing() -> sa.Select[Any]:
    return sa.select(experiments.c.record, *(experiments.c[name] for name in sorted(_LIVE_COLUMNS)))
