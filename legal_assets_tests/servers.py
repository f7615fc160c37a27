"""Real servers on loopback, each started for a test and stopped after it."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from legal_assets.storage.indexes.lite_server import lite_server


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, timeout_s=180):
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(name, *elsewhere):
    found = shutil.which(name) or next(iter(elsewhere), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {name}")
    return str(found)


@contextmanager
def running(*command, port=None, **options):
    """In a process group of its own, all of which is killed at the end."""
    process = subprocess.Popen([str(part) for part in command], start_new_session=True, **options)
    try:
        if port:
            wait_until(lambda: listening(port) or process.poll() is not None, command[0])
            assert process.poll() is None, f"{command} ended"
        yield process
    finally:
        kill_group(process)


def kill_group(process):
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def stop_lite(home):
    lite_server(home.path).release()


def milvus_server(data, port):
    """Milvus Lite's own server stands in for a Milvus server: the protocol is the same."""
    command = [sys.executable, "-m", "milvus_lite", "server", "--data-dir", data]
    return running(*command, "--host", "127.0.0.1", "--port", port, port=port)


@contextmanager
def redis_server():
    port = free_port()
    with running(program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", "", port=port):
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def postgresql_server():
    initdb = Path(program("initdb", *Path("/usr/lib/postgresql").glob("*/bin/initdb"))).resolve()
    port = free_port()
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with TemporaryDirectory() as data:
        shutil.chown(data, user or os.geteuid())
        options = {"user": user, "cwd": data}
        arguments = ["-D", data, "-U", "legal", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run([initdb, *arguments], check=True, capture_output=True, **options)
        flags = ["-D", data, "-h", "127.0.0.1", "-p", port, "-k", data, "-F"]
        with running(initdb.with_name("postgres"), *flags, port=port, **options) as server:
            ready = [initdb.with_name("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(port)]
            wait_until(lambda: subprocess.run(ready, check=False).returncode == 0, "PostgreSQL")
            try:
                yield f"postgresql://legal@127.0.0.1:{port}/postgres"
            finally:
                server.send_signal(signal.SIGQUIT)
                server.wait()
