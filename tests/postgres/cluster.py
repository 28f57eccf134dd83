"""A throw-away PostgreSQL server on a free loopback port, which touches no existing one."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

MISSING = "PostgreSQL's server programs (initdb, pg_ctl) are not installed"


def find_programs():
    on_path = shutil.which("initdb")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else on_path
    return Path(found).resolve().parent if found else None


class Cluster:
    def __enter__(self):
        self.password = secrets.token_hex(12)
        self._folder = Path(tempfile.mkdtemp(prefix="research-agent-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.name != "nt" and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (self._folder / "password").write_text(self.password, encoding="ascii")
        account = ["--username=team", "--pwfile=password", "--auth=scram-sha-256"]
        self._run("initdb", *account, "--encoding=UTF8", "--no-locale", "--no-sync")
        with (self._folder / "data" / "postgresql.conf").open("a", encoding="ascii") as config:
            config.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\n")
            config.write("unix_socket_directories = ''\n")
        self.start()
        return self

    def __exit__(self, *details):
        try:
            self.stop()
        finally:
            shutil.rmtree(self._folder, ignore_errors=True)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, database):
        return f"postgresql://team:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"runs_{secrets.token_hex(4)}"
        sql(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [find_programs() / program, "--pgdata=data", *arguments]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []
