"""Running `legal-assets` as a user would."""

import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import psutil

COMMAND = [sys.executable, "-m", "legal_assets.interfaces.cli"]
SAMPLE = Path(str(files("legal_assets") / "sample"))


def run(home, *arguments, code=0):
    command = [*COMMAND, *map(str, arguments), "--home", str(home)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    assert result.returncode == code, result.stderr
    assert "Traceback" not in result.stderr
    return result


def run_json(home, *arguments, code=0):
    return json.loads(run(home, *arguments, "--json", code=code).stdout)


def processes_using(home):
    every = psutil.process_iter(["cmdline"])
    return [process for process in every if str(home) in " ".join(process.info["cmdline"] or ())]
