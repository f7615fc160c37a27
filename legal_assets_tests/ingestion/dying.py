"""Ingests a file, and is killed the moment that a given method returns: HOME FILE MODULE:CLASS METHOD."""

import os
import pkgutil
import signal
import sys
from pathlib import Path

from legal_assets.defs.launch import ingest
from legal_assets.storage.home import Home

if __name__ == "__main__":
    home, file, owner, method = sys.argv[1:]
    patched = pkgutil.resolve_name(f"legal_assets.storage.{owner}")
    original = getattr(patched, method)

    def last_act(*arguments, **keywords):
        original(*arguments, **keywords)
        os.kill(os.getpid(), signal.SIGKILL)

    setattr(patched, method, last_act)
    ingest(Home(home), [Path(file)])
