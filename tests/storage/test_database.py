"""Opening, migrating and protecting the database."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from core.errors import InvalidInputError, StorageError
from core.records.answer import Reflection
from core.records.options import RunSettings
from core.records.run import Run, Usage
from core.runs.workspace import open_workspace
from storage.history import History
from storage.journal import RunJournal
from storage.schema import MIGRATIONS, open_database
from storage.tables import metadata

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


def a_run(run_id="first", **fields):
    defaults = {"question": "How long is the pier?", "created_at": NOON, "settings": RunSettings()}
    return Run(id=run_id, **defaults | fields)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def saved(tmp_path):
    """The path of a closed database that holds one run."""
    database = open_database(tmp_path / "saved.db")
    History(database).add(a_run())
    database.close()
    return database.path


def next_release(tmp_path, saved, upgrade):
    """The migrations, with one more whose body is `upgrade`."""
    [(current,)] = sql(saved, "SELECT version_num FROM alembic_version")
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    (folder / "versions" / "next.py").write_text(
        "import sqlalchemy as sa\nfrom alembic import op\n"
        f"revision, down_revision = 'next', {current!r}\ndef upgrade():\n{upgrade}\n",
        encoding="utf-8",
    )
    return folder


def test_the_migrations_make_exactly_the_tables_that_the_code_uses(workspace):
    with workspace.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_several_processes_can_start_on_an_empty_folder_at_once(workspace, tmp_path):
    code = "import sys, pathlib, storage.schema as s; s.open_database(pathlib.Path(sys.argv[1]))"
    path = tmp_path / "new" / "shared.db"
    starts = [subprocess.Popen([sys.executable, "-c", code, path]) for _ in range(4)]

    assert [start.wait() for start in starts] == [0, 0, 0, 0]
    assert len(sql(path, "SELECT * FROM alembic_version")) == 1


def test_a_migration_keeps_the_runs_and_leaves_a_backup(saved, tmp_path):
    remake = "    with op.batch_alter_table('runs', recreate='always') as runs:\n"
    remake += "        runs.add_column(sa.Column('note', sa.Text))"

    database = open_database(saved, next_release(tmp_path, saved, remake))

    assert History(database).get("first") == a_run()
    [backup] = (tmp_path / "backups").iterdir()
    assert History(open_database(backup)).get("first") == a_run()


def test_a_migration_that_fails_halfway_changes_nothing(saved, tmp_path):
    migrations = next_release(tmp_path, saved, "    op.drop_table('run_records'); 1 / 0")

    with pytest.raises(ZeroDivisionError):
        open_database(saved, migrations)

    assert History(open_database(saved)).get("first") == a_run()


def test_a_database_from_a_newer_release_is_refused_untouched(saved):
    sql(saved, "UPDATE alembic_version SET version_num = '9999'")
    before = saved.read_bytes()

    with pytest.raises(StorageError, match=r"newer release.*upgrade"):
        open_database(saved)

    assert saved.read_bytes() == before


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 999, lambda data: data[:5000]])
def test_a_corrupt_database_is_refused_untouched(saved, damage):
    before = damage(saved.read_bytes())
    saved.write_bytes(before)

    with pytest.raises(StorageError, match="is damaged; restore it"):
        open_database(saved)

    assert saved.read_bytes() == before


@pytest.mark.parametrize(
    ("pragma", "message"),
    [("max_page_count = 1", "is full.*free some space"), ("query_only = ON", "Cannot write")],
)
def test_a_full_or_read_only_disk_is_named_and_loses_nothing(saved, pragma, message):
    def restrict(connection, _record):
        connection.execute(f"PRAGMA {pragma}")

    database = open_database(saved)
    database.close()
    sa.event.listen(sa.pool.Pool, "connect", restrict)
    try:
        with pytest.raises(StorageError, match=message):
            History(database).save(a_run(state="finished", answer="long " * 50_000))
    finally:
        sa.event.remove(sa.pool.Pool, "connect", restrict)

    assert History(database).get("first") == a_run()


def test_a_data_folder_that_is_a_file_is_refused(home):
    home.write_text("mine", encoding="utf-8")

    with pytest.raises(StorageError, match="RESEARCH_AGENT_HOME"):
        open_workspace()


def test_the_database_can_be_put_elsewhere(monkeypatch, tmp_path):
    monkeypatch.setenv("RESEARCH_AGENT_DATABASE_URL", f"sqlite:///{tmp_path / 'elsewhere.db'}")
    open_workspace().history.add(a_run())

    assert sql(tmp_path / "elsewhere.db", "SELECT id FROM runs") == [("first",)]


def test_an_unknown_kind_of_database_is_refused_without_showing_its_password(monkeypatch):
    monkeypatch.setenv("RESEARCH_AGENT_DATABASE_URL", "abacus://app:open-sesame@/runs")

    with pytest.raises(InvalidInputError, match="RESEARCH_AGENT_DATABASE_URL") as refusal:
        open_workspace()

    assert "open-sesame" not in str(refusal.value)


def test_runs_are_listed_newest_first_without_reading_their_records(workspace):
    rounds = [
        Reflection(round=1, draft="", decision="reject", quality_score=s) for s in (0.4, None)
    ]
    workspace.history.add(a_run("old", reflections=rounds))
    workspace.history.add(a_run("new", created_at=NOON + timedelta(hours=1)))
    sql(workspace.database.path, "UPDATE run_records SET record = 'torn'")

    new, old = workspace.history.list()

    assert (new.id, old.id, old.created_at, old.scores) == ("new", "old", NOON, [0.4, None])
    assert workspace.history.list(limit=1, offset=1) == [old]
    with pytest.raises(StorageError, match="record of run old is damaged"):
        workspace.history.get("old")


def test_a_record_from_a_newer_release_is_not_guessed_at(workspace):
    workspace.history.add(a_run(format_version=99))

    with pytest.raises(StorageError, match="newer release"):
        workspace.history.get("first")


def test_saving_progress_never_sets_the_spend_back(workspace):
    workspace.history.add(a_run())
    workspace.history.save_usage("first", Usage(model_calls=5))
    workspace.history.save(a_run(state="running", budget_used=Usage(model_calls=4)))

    assert workspace.history.get("first").budget_used.model_calls == 5


def test_a_journal_belongs_to_one_run_and_lasts_until_it_finishes(workspace):
    workspace.history.add(a_run())
    journal = RunJournal(workspace.database, "first")
    journal.remember("pier", "410 m")

    workspace.history.save(a_run(state="cancelled"))
    assert journal.recall("pier") == "410 m"
    assert RunJournal(workspace.database, "other").recall("pier") is None

    workspace.history.save(a_run(state="finished"))
    assert journal.recall("pier") is None
