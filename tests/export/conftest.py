import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import duckdb
import psycopg
import pytest

from tests.export.engines import Engine


def postgres_programs():
    """Debian keeps the server's programs off the path."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    if found[-1] is None:
        pytest.skip("PostgreSQL is not installed")
    return Path(found[-1]).parent


@pytest.fixture(scope="session")
def postgres():
    """The socket folder of a private PostgreSQL server, which listens on no port."""
    programs = postgres_programs()
    user = "postgres" if os.geteuid() == 0 else None  # the server refuses to run as root
    # Not pytest's own folder: that is closed to other users, and too long for a socket's path.
    with tempfile.TemporaryDirectory(prefix="nbc45-pg-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "tester", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-k {folder} -p 5432 -c listen_addresses='' -c fsync=off -c jit=off"
        run("pg_ctl", "-o", options, "-l", f"{folder}/log", "-w", "start")
        try:
            yield folder
        finally:
            run("pg_ctl", "-m", "immediate", "-w", "stop")


@pytest.fixture(scope="session")
def connect(request):
    """Give the engine of a name, started on first use."""

    @cache
    def engine_for(name):
        if name == "postgresql":
            server = {"host": request.getfixturevalue("postgres"), "port": 5432}
            connection = psycopg.connect(
                **server, user="tester", dbname="postgres", autocommit=True
            )
        elif name == "duckdb":
            connection = duckdb.connect(config={"autoinstall_known_extensions": False})
        else:
            connection = sqlite3.connect(":memory:")
        return Engine(name, connections.enter_context(closing(connection)))

    with ExitStack() as connections:
        yield engine_for


@pytest.fixture(params=["sqlite", "duckdb", "postgresql"])
def engine(request, connect):
    return connect(request.param)
