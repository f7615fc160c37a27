"""The process that serves Milvus Lite on loopback for as long as any process uses it.

Each user holds a shared lock on the `users` file. The system frees that lock however the user ends, so the
keeper never outlives the last one.
"""

import fcntl
import os
import sys
from pathlib import Path

from milvus_lite.adapter.grpc.server import start_server_in_thread

from legal_assets.storage.files import open_to_group


def keep(data: Path, run: Path) -> None:
    server, database, port = start_server_in_thread(str(data), host="127.0.0.1", port=0)
    open_to_group(data)
    (run / "address.new").write_text(f"{port} {os.getpid()}")
    (run / "address.new").replace(run / "address")

    # Held to the end: a new user waits here, then finds no keeper and starts one.
    fcntl.flock(os.open(run / "users", os.O_RDWR), fcntl.LOCK_EX)
    (run / "address").unlink(missing_ok=True)
    server.stop(grace=2).wait()
    database.close()


if __name__ == "__main__":
    keep(Path(sys.argv[1]), Path(sys.argv[2]))
    os._exit(0)
