"""Waiting for what another thread or process is doing."""

import time

import sqlalchemy as sa

from storage.tables import journal_entries

TWO_PART_QUESTION = "How long is the Kestrel pier? When did the Alder mill open?"
PATIENCE_SECONDS = 90


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return result


def ended(workspace, run_id):
    until(lambda: not workspace.history.get(run_id).under_way)
    return workspace.history.get(run_id)


def journal(workspace):
    with workspace.database.reading() as connection:
        return connection.scalars(sa.select(journal_entries.c.value)).all()


def until_one_search_is_done_and_one_hangs(workspace, service):
    until(lambda: service.hanging.is_set() and "pier.example" in "".join(journal(workspace)))


def steps(run):
    return [(entry.node, entry.round) for entry in run.reasoning_trace]
