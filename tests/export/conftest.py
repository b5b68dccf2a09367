import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import duckdb
import psycopg
import pymysql
import pytest

from tests.export.engines import ENGINES, Engine, Spark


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
def mariadb():
    """A connection to a private MariaDB server, which listens on no port."""
    if not (program := shutil.which("mariadbd", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("MariaDB is not installed")
    with tempfile.TemporaryDirectory(prefix="nbc45-my-") as folder:
        options = ["--no-defaults", f"--datadir={folder}", f"--socket={folder}/socket"]
        options += ["--skip-networking", "--skip-grant-tables", "--skip-innodb", "--user=root"]
        options += ["--default-storage-engine=MyISAM", f"--log-error={folder}/log"]
        with subprocess.Popen([program, *options], stderr=subprocess.DEVNULL) as server:
            try:
                for _ in range(600):
                    if server.poll() is not None or Path(folder, "socket").exists():
                        break
                    time.sleep(0.1)
                time.sleep(0.1)
                connection = pymysql.connect(unix_socket=f"{folder}/socket", autocommit=True)
                connection.cursor().execute("CREATE DATABASE main CHARACTER SET utf8mb4")
                connection.select_db("main")
                yield connection
            finally:
                server.kill()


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
        elif name == "mysql":
            return Engine(name, request.getfixturevalue("mariadb"))
        elif name == "spark":
            return Spark.started()
        elif name == "duckdb":
            connection = duckdb.connect(config={"autoinstall_known_extensions": False})
        else:
            connection = sqlite3.connect(":memory:")
        return Engine(name, connections.enter_context(closing(connection)))

    with ExitStack() as connections:
        yield engine_for


@pytest.fixture(params=ENGINES)
def engine(request, connect):
    return connect(request.param)
