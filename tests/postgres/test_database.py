"""Opening, upgrading and failing to reach a shared database."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from core.errors import StorageError
from core.records.run import Usage
from research_agent.cli import main
from storage.history import History
from storage.journal import RunJournal
from storage.postgres.schema import open_postgres
from storage.schema import MIGRATIONS
from storage.tables import metadata, runs
from tests.postgres.cluster import sql
from tests.storage.test_database import a_run

BACKUPS = "SELECT nspname FROM pg_namespace WHERE nspname LIKE 'backup%'"


def next_release(tmp_path, url, upgrade):
    [(current,)] = sql(url, "SELECT version_num FROM alembic_version")
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    head = f"from alembic import op\nrevision, down_revision = 'next', {current!r}\n"
    (folder / "versions" / "next.py").write_text(f"{head}def upgrade(): {upgrade}", "utf-8")
    return folder


def test_the_migrations_make_exactly_the_tables_that_the_code_uses(workspace):
    ours = {"include_name": lambda name, *_: not (name or "").startswith("checkpoint")}
    with workspace.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection, opts=ours), metadata) == []


def test_several_machines_can_start_on_an_empty_database_at_once(url):
    with ThreadPoolExecutor(4) as machines:
        databases = list(machines.map(open_postgres, [url] * 4))

    assert [History(database).count() for database in databases] == [0] * 4
    assert sql(url, BACKUPS) == []


def test_machines_that_upgrade_at_once_migrate_once_after_one_backup(workspace, url, tmp_path):
    workspace.history.add(a_run())
    migrations = next_release(tmp_path, url, "op.execute(\"UPDATE runs SET model = model || '!'\")")

    with ThreadPoolExecutor(3) as machines:
        list(machines.map(open_postgres, [url] * 3, [migrations] * 3))

    [(backup,)] = sql(url, BACKUPS)
    assert sql(url, "SELECT model FROM runs") == [(f"{a_run().settings.model}!",)]
    assert sql(url, f"SELECT model FROM {backup}.runs") == [(a_run().settings.model,)]
    with pytest.raises(StorageError, match="newer release"):
        open_postgres(url)


def test_the_spend_of_a_run_from_the_first_release_is_listed(url, tmp_path):
    released = shutil.copytree(MIGRATIONS, tmp_path / "released")
    for script in (released / "versions").glob("*.py"):
        if script.name > "0007":
            script.unlink()
    usage = Usage(cost_usd=None, input_tokens=30, output_tokens=5, seconds=1.5)
    row = a_run().model_dump(include={"id", "created_at", "state", "question", "plan_revisions"})
    row |= {"background": False, "attempt": 1, "cancel_requested": False, "model": "builtin"}
    row |= {"usage": usage.model_dump(), "max_plan_revisions": 0, "scores": []}
    with open_postgres(url, released).writing() as connection:
        connection.execute(runs.insert().values(row))

    [run] = History(open_postgres(url)).list()

    assert (run.cost_usd, run.tokens, run.seconds) == (None, 35, 1.5)


def test_a_migration_that_fails_halfway_changes_nothing(workspace, url, tmp_path):
    workspace.history.add(a_run())

    with pytest.raises(ZeroDivisionError):
        open_postgres(url, next_release(tmp_path, url, "op.drop_table('run_records'); 1 / 0"))

    assert History(open_postgres(url)).get("first") == a_run()


@pytest.mark.parametrize("command", ["worker", "history"])
@pytest.mark.parametrize(
    ("address", "sentence"),
    [
        ("team:open-sesame@127.0.0.1:{port}/postgres", "refused the user name or password; "),
        ("team:{password}@127.0.0.1:{port}/absent", "has no database of that name; "),
        ("team:open-sesame@{closed}/runs", "is not answering; "),
        ("team:open@sesame@{closed}/runs", "is not a PostgreSQL address; "),
        ("team:open-sesame@{closed}/runs?colour=red", "has an unknown option; "),
    ],
)
def test_a_database_that_cannot_be_reached_gets_one_sentence_and_no_password(
    cluster, closed_url, monkeypatch, capfd, command, address, sentence
):
    closed = closed_url.removeprefix("http://")
    address = address.format(port=cluster.port, password=cluster.password, closed=closed)
    monkeypatch.setenv("RESEARCH_AGENT_DATABASE_URL", f"postgresql://{address}")

    assert main([command]) != 0

    [said] = "".join(capfd.readouterr()).splitlines()
    assert sentence in said and "sesame" not in said and cluster.password not in said


def test_the_password_is_kept_out_of_the_log(workspace, cluster):
    workspace.log("worker", f"a library said password={cluster.password}")

    assert "password=[hidden]" in workspace.log_path.read_text(encoding="utf-8")


def test_a_character_that_postgresql_cannot_hold_loses_nothing_else(workspace):
    workspace.history.add(a_run(answer="410\0m"))
    RunJournal(workspace.database, "first").remember("reply", "410\0m")

    assert workspace.history.get("first").answer == "410\0m"
    assert RunJournal(workspace.database, "first").recall("reply") == "410\ufffdm"
